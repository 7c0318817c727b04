// With this, HarfBuzz 10.2 calls a function that it leaves out, and the linker for Windows refuses that.
#undef HB_NO_OPEN
