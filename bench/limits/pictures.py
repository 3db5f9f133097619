"""Small files that are the costliest to decode: 5,000 pixels a side, all of one colour."""

import struct
import zlib

SIDE = 5_000


def png() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = struct.pack("!I", zlib.crc32(kind + data))
        return struct.pack("!I", len(data)) + kind + data + checksum

    header = chunk(b"IHDR", struct.pack("!IIBBBBB", SIDE, SIDE, 8, 6, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes(SIDE * (1 + 4 * SIDE))))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def progressive_jpeg() -> bytes:
    """Three full components, and one scan in which each block is a single zero bit."""

    def segment(marker: int, data: bytes) -> bytes:
        return struct.pack("!BBH", 0xFF, marker, len(data) + 2) + data

    components = (1, 2, 3)
    frame = struct.pack("!BHHB", 8, SIDE, SIDE, 3)
    frame += b"".join(bytes([component, 0x11, 0]) for component in components)
    scan = b"\x03" + b"".join(bytes([component, 0]) for component in components) + bytes(3)
    return b"".join(
        [
            b"\xff\xd8",
            segment(0xDB, b"\x00" + b"\x01" * 64),
            segment(0xC2, frame),
            segment(0xC4, b"\x00\x01" + bytes(15) + b"\x00"),
            segment(0xDA, scan),
            bytes(3 * (SIDE // 8) ** 2 // 8 + 1),
            b"\xff\xd9",
        ]
    )
