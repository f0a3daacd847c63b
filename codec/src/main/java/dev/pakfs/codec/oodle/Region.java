package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

/** The unread part of a range of the buffer. Regions are reused, so that decoding allocates nothing. */
final class Region {
    private final DecodeBuffer buffer;
    private int start;
    private int end;

    Region(DecodeBuffer buffer) {
        this.buffer = buffer;
    }

    static Region[] array(DecodeBuffer buffer, int count) {
        Region[] regions = new Region[count];
        for (int i = 0; i < count; i++) {
            regions[i] = new Region(buffer);
        }
        return regions;
    }

    /** Whether each of the first {@code count} cursors is at the end of its region. */
    static boolean endAt(Region[] regions, int[] cursors, int count) {
        for (int i = 0; i < count; i++) {
            if (cursors[i] != regions[i].end) {
                return false;
            }
        }
        return true;
    }

    void set(int start, int size) {
        this.start = start;
        this.end = start + size;
    }

    byte[] bytes() {
        return buffer.bytes();
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    int size() {
        return end - start;
    }

    boolean isEmpty() {
        return start == end;
    }

    /** Consumes bytes, and gives the place of the first. */
    int take(int count) {
        require(count <= end - start, "a field runs past the end of its data");
        start += count;
        return start - count;
    }

    /** Consumes bytes, and points {@code part} at them. */
    void split(int count, Region part) {
        part.set(take(count), count);
    }

    void moveTo(int to, int count) {
        System.arraycopy(bytes(), take(count), bytes(), to, count);
    }

    int peek() {
        int value = u8();
        start--;
        return value;
    }

    /** The format uses the top bit of a first byte to choose between two layouts. */
    boolean isFlagged() {
        return peek() >= 0x80;
    }

    int u8() {
        return bytes()[take(1)] & 0xFF;
    }

    int le16() {
        return u8() | u8() << 8;
    }

    int le24() {
        return le16() | u8() << 16;
    }

    int be16() {
        return u8() << 8 | u8();
    }

    int be24() {
        return be16() << 8 | u8();
    }
}
