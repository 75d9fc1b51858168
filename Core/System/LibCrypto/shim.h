#pragma once
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/x509.h>

// Swift imports neither variadic functions nor function-like macros.

static inline EVP_PKEY *_Nullable cerca_generate_p256(void) { return EVP_EC_gen("P-256"); }
