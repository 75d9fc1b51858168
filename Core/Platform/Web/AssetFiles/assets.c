#include "assets.h"

cerca_asset cerca_exposure_openapi(void) {
    static const unsigned char bytes[] = {
#embed "Exposure/openapi.json"
    };
    return (cerca_asset){bytes, sizeof bytes};
}
