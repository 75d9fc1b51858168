#pragma once
#include <fcntl.h>
#include <systemd/sd-bus.h>

// These calls are variadic, which Swift does not import.

// org.freedesktop.Notifications.Notify, with one action for a click. It gives a negative errno on failure.
static inline int cerca_bus_notify(
    sd_bus *_Nonnull bus, const char *_Nonnull summary, const char *_Nonnull body, const char *_Nonnull action,
    uint8_t urgency, uint32_t *_Nonnull id) {
    sd_bus_message *reply = NULL;
    int result = sd_bus_call_method(
        bus, "org.freedesktop.Notifications", "/org/freedesktop/Notifications", "org.freedesktop.Notifications",
        "Notify", NULL, &reply, "susssasa{sv}i", "Cerca", 0, "dialog-warning", summary, body, 2, "default", action, 1,
        "urgency", "y", urgency, -1);
    if (result >= 0) result = sd_bus_message_read(reply, "u", id);
    sd_bus_message_unref(reply);
    return result;
}

// org.freedesktop.Notifications.GetServerInformation, which shows nothing.
static inline int cerca_bus_greet_notifications(sd_bus *_Nonnull bus) {
    return sd_bus_call_method(
        bus, "org.freedesktop.Notifications", "/org/freedesktop/Notifications", "org.freedesktop.Notifications",
        "GetServerInformation", NULL, NULL, "");
}

// logind's Inhibit. It gives a descriptor that puts sleep off until it is closed, or -1.
static inline int cerca_bus_delay_sleep(sd_bus *_Nonnull bus) {
    sd_bus_message *reply = NULL;
    int lent = -1;
    int result = sd_bus_call_method(
        bus, "org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager", "Inhibit", NULL,
        &reply, "ssss", "sleep", "Cerca", "Withdrawing the Bluetooth beacon", "delay");
    int kept = result >= 0 && sd_bus_message_read(reply, "h", &lent) > 0 ? fcntl(lent, F_DUPFD_CLOEXEC, 3) : -1;
    sd_bus_message_unref(reply);
    return kept;
}
