"""The tracking benchmark at a small size, against the real server."""

from harness import cerca_json


def test_every_point_is_stored_and_every_stream_is_served(tmp_path):
    sizes = ["--points", 200, "--commits", 20, "--streams", 150, "--turns", 2]
    result = cerca_json("tracking", *sizes, "--data", tmp_path, program="cerca-bench")
    ingest, streams = result["ingest"], result["streams"]
    assert (ingest["connections"], len(ingest["turns"]), ingest["stored"]) == (64, 2, 600)
    assert (streams["streams"], streams["deliveries"]) == (150, 600)
    assert streams["stalledBytes"] > 100_000
    assert list(tmp_path.iterdir()) == []
