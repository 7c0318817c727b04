// The private half of libjpeg-turbo's configuration, for GCC and Clang.
#define BUILD "Weft"
#define PACKAGE_NAME "libjpeg-turbo"
#define VERSION "2.1.5"
#define INLINE inline
#define THREAD_LOCAL _Thread_local
#define SIZEOF_SIZE_T __SIZEOF_SIZE_T__
#define FALLTHROUGH __attribute__((fallthrough));
