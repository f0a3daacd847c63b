package dev.pakfs.asset.pixel;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Writes a picture as an 8-bit RGBA PNG, with no time stamp. ImageIO would need the whole picture in memory and the
 * JDK's desktop module.
 */
public final class Png {
    private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    private static final byte COLOUR_TYPE_RGBA = 6;
    /** Each byte is stored as its difference from the byte above it. */
    private static final byte FILTER_UP = 2;

    private final ByteArrayOutputStream file = new ByteArrayOutputStream();
    private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    private final ByteBuffer compressed = ByteBuffer.allocate(1 << 16);
    private final byte[] above;
    private final byte[] filtered;

    private Png(int width) {
        above = new byte[width * 4];
        filtered = new byte[1 + width * 4];
        filtered[0] = FILTER_UP;
    }

    public static byte[] encode(Picture picture) {
        var png = new Png(picture.width());
        try {
            return png.write(picture);
        } finally {
            png.deflater.end();
        }
    }

    private byte[] write(Picture picture) {
        file.writeBytes(SIGNATURE);
        var header = ByteBuffer.allocate(13).putInt(picture.width()).putInt(picture.height());
        chunk("IHDR", header.put((byte) 8).put(COLOUR_TYPE_RGBA).array(), header.capacity());
        picture.decode((strip, rows) -> {
            for (int row = 0; row < rows; row++) {
                addRow(strip, row * above.length);
            }
        });
        deflater.finish();
        while (!deflater.finished()) {
            deflate();
        }
        chunk("IDAT", compressed.array(), compressed.position());
        chunk("IEND", compressed.array(), 0);
        return file.toByteArray();
    }

    private void addRow(byte[] strip, int start) {
        for (int i = 0; i < above.length; i++) {
            filtered[1 + i] = (byte) (strip[start + i] - above[i]);
        }
        System.arraycopy(strip, start, above, 0, above.length);
        deflater.setInput(filtered);
        while (!deflater.needsInput()) {
            deflate();
        }
    }

    private void deflate() {
        if (!compressed.hasRemaining()) {
            chunk("IDAT", compressed.array(), compressed.position());
            compressed.clear();
        }
        deflater.deflate(compressed);
    }

    private void chunk(String type, byte[] data, int length) {
        byte[] name = type.getBytes(US_ASCII);
        var crc = new CRC32();
        crc.update(name);
        crc.update(data, 0, length);
        file.writeBytes(ByteBuffer.allocate(8).putInt(length).put(name).array());
        file.write(data, 0, length);
        file.writeBytes(ByteBuffer.allocate(4).putInt((int) crc.getValue()).array());
    }
}
