package dev.pakfs.iostore;

import static java.lang.Long.reverseBytes;
import static java.lang.Long.rotateRight;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.tree.Names;

/** CityHash64, version 1.1, from which the engine makes the ids of packages and containers. */
public final class CityHash {
    private static final long K0 = 0xc3a5c85c97cb3127L;
    private static final long K1 = 0xb492b66fbe98f273L;
    private static final long K2 = 0x9ae16a3b2f90404fL;
    private static final long KM = 0x9ddfea08eb382d69L;

    private final byte[] bytes;
    private final int length;
    private final long multiplier;

    private CityHash(byte[] input) {
        bytes = input;
        length = input.length;
        multiplier = K2 + 2L * length;
    }

    /** The id of a name, whatever its letter case. */
    public static long id(String name) {
        return of(Names.fold(name).getBytes(UTF_16LE));
    }

    public static long of(byte[] input) {
        var hash = new CityHash(input);
        return hash.length <= 16
                ? hash.upTo16()
                : hash.length <= 32 ? hash.upTo32() : hash.length <= 64 ? hash.upTo64() : hash.longer();
    }

    private long upTo16() {
        if (length >= 8) {
            long a = word(0) + K2;
            long b = word(length - 8);
            return hash16(rotateRight(b, 37) * multiplier + a, (rotateRight(a, 25) + b) * multiplier, multiplier);
        } else if (length >= 4) {
            return hash16(length + 8 * halfWord(0), halfWord(length - 4), multiplier);
        } else if (length > 0) {
            return shiftMix((((bytes[0] & 0xFF) + 256L * (bytes[length / 2] & 0xFF)) * K2)
                            ^ ((length + 4L * (bytes[length - 1] & 0xFF)) * K0))
                    * K2;
        }
        return K2;
    }

    private long upTo32() {
        long a = word(0) * K1;
        long b = word(8);
        long c = word(length - 8) * multiplier;
        long d = word(length - 16) * K2;
        return hash16(rotateRight(a + b, 43) + rotateRight(c, 30) + d, a + rotateRight(b + K2, 18) + c, multiplier);
    }

    private long upTo64() {
        long a = word(0) * K2;
        long b = word(8);
        long c = word(length - 24);
        long d = word(length - 32);
        long e = word(16) * K2;
        long f = word(24) * 9;
        long g = word(length - 8);
        long h = word(length - 16) * multiplier;
        long u = rotateRight(a + g, 43) + (rotateRight(b, 30) + c) * 9;
        long v = ((a + g) ^ d) + f + 1;
        long w = reverseBytes((u + v) * multiplier) + h;
        long x = rotateRight(e + f, 42) + c;
        long y = (reverseBytes((v + w) * multiplier) + g) * multiplier;
        long z = e + f + c;
        long p = reverseBytes((x + z) * multiplier + y) + b;
        return shiftMix((z + p) * multiplier + d + h) * multiplier + x;
    }

    private long longer() {
        long x = word(length - 40) * K1 + word(0);
        long y = word(length - 16) + word(length - 56);
        long z = hash16(word(length - 48) + length, word(length - 24), KM);
        Pair v = weakHash32(length - 64, length, z);
        Pair w = weakHash32(length - 32, y + K1, word(length - 40));
        for (int i = 0; i + 64 < length; i += 64) {
            long nextZ = (rotateRight(x + y + v.first + word(i + 8), 37) * K1) ^ w.second;
            y = rotateRight(y + v.second + word(i + 48), 42) * K1 + v.first + word(i + 40);
            x = rotateRight(z + w.first, 33) * K1;
            z = nextZ;
            v = weakHash32(i, v.second * K1, z + w.first);
            w = weakHash32(i + 32, x + w.second, y + word(i + 16));
        }
        return hash16(hash16(v.first, w.first, KM) + shiftMix(y) * K1 + z, hash16(v.second, w.second, KM) + x, KM);
    }

    private Pair weakHash32(int at, long a, long b) {
        long t = a + word(at);
        long r = t + word(at + 8) + word(at + 16);
        return new Pair(r + word(at + 24), rotateRight(b + t + word(at + 24), 21) + rotateRight(r, 44) + t);
    }

    private long word(int at) {
        return ByteReader.i64(bytes, at);
    }

    private long halfWord(int at) {
        return Integer.toUnsignedLong(ByteReader.i32(bytes, at));
    }

    private static long shiftMix(long value) {
        return value ^ (value >>> 47);
    }

    private static long hash16(long u, long v, long k) {
        return shiftMix((v ^ shiftMix((u ^ v) * k)) * k) * k;
    }

    private record Pair(long first, long second) {}
}
