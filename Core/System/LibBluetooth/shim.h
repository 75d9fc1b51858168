#pragma once
#include <bluetooth/bluetooth.h>
#include <bluetooth/hci.h>
#include <bluetooth/l2cap.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <sys/ioctl.h>

// Swift does not import macros that take the size of a type.
static const unsigned long cerca_get_connection_list = HCIGETCONNLIST;
