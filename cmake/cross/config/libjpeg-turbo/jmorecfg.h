// Every game carries the JPEG decoder, so the options that Weft never sets are left out of it.
#include "jmorecfg_whole.h"

#undef BLOCK_SMOOTHING_SUPPORTED
#undef DCT_FLOAT_SUPPORTED
#undef DCT_IFAST_SUPPORTED
#undef IDCT_SCALING_SUPPORTED
#undef QUANT_1PASS_SUPPORTED
#undef QUANT_2PASS_SUPPORTED
#undef SAVE_MARKERS_SUPPORTED
#undef UPSAMPLE_MERGING_SUPPORTED
