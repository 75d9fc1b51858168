#pragma once
#include <stddef.h>

/// A file that is compiled into the program.
typedef struct {
    const char *_Nullable name;
    const unsigned char *_Nullable bytes;
    size_t count;
} cerca_asset;

#define CERCA_ASSET(name, bytes) {name, bytes, sizeof bytes}

// Each gives one folder's files, ending with one that has no name.
const cerca_asset *_Nonnull cerca_assets_campus_health(void);
const cerca_asset *_Nonnull cerca_assets_campus_office(void);
const cerca_asset *_Nonnull cerca_assets_chat(void);
const cerca_asset *_Nonnull cerca_assets_exposure(void);
const cerca_asset *_Nonnull cerca_assets_map(void);
const cerca_asset *_Nonnull cerca_assets_pages(void);
const cerca_asset *_Nonnull cerca_assets_portal(void);
const cerca_asset *_Nonnull cerca_assets_push(void);
const cerca_asset *_Nonnull cerca_assets_stays(void);
const cerca_asset *_Nonnull cerca_assets_tracking(void);
const cerca_asset *_Nonnull cerca_assets_tracking_live(void);
const cerca_asset *_Nonnull cerca_assets_tracking_pages(void);
const cerca_asset *_Nonnull cerca_assets_trips(void);
const cerca_asset *_Nonnull cerca_assets_web_app(void);
