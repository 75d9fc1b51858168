#include "kernel.h"

#ifdef __x86_64__
#include <cpuid.h>
#include <pthread.h>

static bool available[cerca_path_openssl];

static void detect(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_AES) || !(c & bit_SSE4_1)) return;
    // The processor having wide registers is not enough: the operating system must also save them.
    unsigned saved = 0;
    if (c & bit_OSXSAVE) __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return;
    bool vaes = (c & bit_VAES) && (b & bit_AVX2) && (b & bit_BMI2) && (saved & 0x06) == 0x06;
    available[cerca_path_aesni] = b & bit_SHA;
    available[cerca_path_vaes256] = vaes && (b & bit_SHA);
    available[cerca_path_vaes512] = vaes && (b & bit_AVX512F) && (b & bit_AVX512BW) && (saved & 0xE0) == 0xE0;
}
#endif

bool cerca_path_is_available(cerca_path path) {
#ifdef __x86_64__
    // Asked once, because under a hypervisor each question takes tens of microseconds.
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, detect);
    if (path < cerca_path_openssl) return available[path];
#endif
    return path == cerca_path_openssl;
}

path_functions cerca_functions_for(cerca_path path) {
    switch (cerca_path_is_available(path) ? path : cerca_path_openssl) {
#ifdef __x86_64__
    case cerca_path_vaes512: return (path_functions){cerca_compress_avx512, cerca_scan_vaes512};
    case cerca_path_vaes256: return (path_functions){cerca_compress_shani_avx, cerca_scan_vaes256};
    case cerca_path_aesni: return (path_functions){cerca_compress_shani, cerca_scan_aesni};
#endif
    default: return (path_functions){cerca_compress_openssl, cerca_scan_openssl};
    }
}
