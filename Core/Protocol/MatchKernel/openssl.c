// The path for every other processor. OpenSSL picks its own best code, such as the ARMv8 cryptography extensions.

// The bare compression function belongs to the 1.1.1 interface. Its successor allocates for every hash, which for
// messages this short costs more than the hashing.
#define OPENSSL_API_COMPAT 10101
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>

#include "filter.h"

/// For calls that no input can make fail. Going on would report that nobody was exposed.
static void require(bool succeeded) {
    if (succeeded) return;
    fputs("OpenSSL failed in the matching kernel\n", stderr);
    abort();
}

void cerca_compress_openssl(lanes state[8], const lanes block[16], size_t count) {
    // All lanes are laid out first, because a wide load of words that were only just stored stalls.
    SHA256_CTX contexts[BATCH];
    uint32_t messages[BATCH][16];
    for (size_t lane = 0; lane < count; lane++) {
        UNROLLED for (int word = 0; word < 8; word++) contexts[lane].h[word] = WORD(state, word, lane);
        UNROLLED for (int word = 0; word < 16; word++) {
            messages[lane][word] = __builtin_bswap32(WORD(block, word, lane));
        }
    }
    for (size_t lane = 0; lane < count; lane++) SHA256_Transform(&contexts[lane], (const uint8_t *)messages[lane]);
    for (size_t lane = 0; lane < count; lane++) {
        UNROLLED for (int word = 0; word < 8; word++) WORD(state, word, lane) = contexts[lane].h[word];
    }
}

uint32_t cerca_scan_openssl(const aes_batch *batch, const cerca_filter *filter, void **cipher) {
    if (!*cipher) {
        *cipher = EVP_CIPHER_CTX_new();
        const EVP_CIPHER *algorithm = batch->is_aes256 ? EVP_aes_256_ecb() : EVP_aes_128_ecb();
        require(*cipher && EVP_EncryptInit_ex2(*cipher, algorithm, NULL, NULL, NULL));
    }
    typedef uint32_t aes_block __attribute__((vector_size(16)));
    uint32_t hits = 0;
    for (size_t lane = 0; lane < batch->count; lane++) {
        uint32_t count = (batch->block_count[lane] + GROUP - 1) / GROUP * GROUP;
        aes_block blocks[MOST_BLOCKS], block, key[2];
        memcpy(&block, batch->first_block[lane], 16);
        for (uint32_t index = 0; index < count; index++) {
            blocks[index] = block;
            block += (aes_block){0, 0, 0, batch->step};
        }
        for (int half = 0; half < 2; half++) memcpy(&key[half], batch->keys[half][lane], 16);
        int written;
        require(EVP_EncryptInit_ex2(*cipher, NULL, (const uint8_t *)key, NULL, NULL));
        require(EVP_EncryptUpdate(*cipher, (uint8_t *)blocks, &written, (const uint8_t *)blocks, 16 * (int)count));

        for (uint32_t first = 0; first < count; first += GROUP) {
            for (uint32_t rest = screen(filter, &blocks[first], GROUP); rest; rest &= rest - 1) {
                uint32_t index = first + (uint32_t)__builtin_ctz(rest);
                if (index >= batch->block_count[lane]) break;
                if (cerca_filter_contains(filter, prefix_of(&blocks[index]))) hits |= 1u << lane;
            }
        }
    }
    return hits;
}

void cerca_release_cipher(void *cipher) { EVP_CIPHER_CTX_free(cipher); }
