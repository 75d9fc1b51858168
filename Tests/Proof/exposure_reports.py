"""What laboratories and phones send to the exposure service."""

import base64
import hmac
import os
import uuid
from urllib.parse import urlencode


def base64_of(data):
    return base64.b64encode(data).decode()


def day_key(date):
    return {"key": base64_of(os.urandom(32)), "keyDate": date}


def patient_link(date):
    fields = {"key": base64_of(os.urandom(32)), "dateKey": date, "uuid": uuid.uuid4()}
    return "http://127.0.0.1/admin/console/newrecord?" + urlencode(fields)


def issue(laboratory, date):
    return laboratory.post("/api/issue", {"testType": "confirmed", "symptomDate": date}).value


def publication(laboratory, phone, date, spans):
    """The body of a certified GAEN upload, with a key for each first interval and period."""
    keys = [{"key": base64_of(os.urandom(16)), "rollingStartNumber": at, "rollingPeriod": span} for at, span in spans]
    secret = os.urandom(16)
    message = ",".join(sorted("{key}.{rollingStartNumber}.{rollingPeriod}.0".format(**key) for key in keys))
    token = phone.post("/api/verify", {"code": issue(laboratory, date)["code"]}).value["token"]
    request = {"token": token, "ekeyhmac": base64_of(hmac.digest(secret, message.encode(), "sha256"))}
    return {
        "temporaryExposureKeys": keys,
        "healthAuthorityID": "cerca",
        "hmacKey": base64_of(secret),
        "verificationPayload": phone.post("/api/certificate", request).value["certificate"],
    }
