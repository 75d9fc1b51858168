"""Google's Bumble host stack on one of the air's controllers, standing in for a phone."""

import asyncio
import threading

from bumble.core import AdvertisingData
from bumble.device import AdvertisingType, Device
from bumble.gatt import Characteristic, CharacteristicValue, Service
from bumble.hci import Address
from bumble.transport import open_transport

DP3T_CHARACTERISTIC = "8c8494e3-bab5-1848-40a0-1b06991c0001"


class Phone:
    def __init__(self, controller):
        self.heard = []
        self.readers = []  # The address of whoever read the characteristic, each time.
        self.identifier = b""
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._call(self._start(controller))

    def scan(self):
        self._call(self._device.start_scanning(active=False))

    def service_data(self, uuid):
        """The last advertisement that it heard with data for this service, and that data."""
        for advertisement in reversed(self.heard):
            for found, data in advertisement.data.get_all(AdvertisingData.SERVICE_DATA_16_BIT_UUID):
                if bytes(found) == uuid:
                    return advertisement, data
        return None

    def advertise(self, data, scan_response=b"", connectable=False):
        kind = AdvertisingType.UNDIRECTED_CONNECTABLE_SCANNABLE if connectable else AdvertisingType.UNDIRECTED
        self._call(
            self._device.start_advertising(
                advertising_type=kind,
                advertising_data=data,
                scan_response_data=scan_response,
                auto_restart=connectable,
                advertising_interval_min=100,
                advertising_interval_max=100,
            )
        )

    def close(self):
        self._call(self._transport.close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(120)

    def _read(self, connection):
        self.readers.append(connection.peer_address)
        return self.identifier

    async def _start(self, controller):
        self._transport = await open_transport(f"unix:{controller.path}")
        self._device = Device.with_hci("phone", Address.generate_static_address(), *self._transport)
        value = CharacteristicValue(read=self._read)
        characteristic = Characteristic(DP3T_CHARACTERISTIC, Characteristic.READ, Characteristic.READABLE, value)
        self._device.add_service(Service("FD68", [characteristic]))
        self._device.on("advertisement", self.heard.append)
        await self._device.power_on()
