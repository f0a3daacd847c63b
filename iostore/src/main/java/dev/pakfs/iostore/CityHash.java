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

    private final byte[] s;
    private final int n;
    private final long m;

    private CityHash(byte[] input) {
        s = input;
        n = input.length;
        m = K2 + 2L * n;
    }

    /** The id of a name, whatever its letter case. */
    public static long id(String name) {
        return of(Names.fold(name).getBytes(UTF_16LE));
    }

    static long of(byte[] input) {
        var hash = new CityHash(input);
        return hash.n <= 16
                ? hash.upTo16()
                : hash.n <= 32 ? hash.upTo32() : hash.n <= 64 ? hash.upTo64() : hash.longer();
    }

    private long upTo16() {
        if (n >= 8) {
            long a = word(0) + K2;
            long b = word(n - 8);
            return join(rotateRight(b, 37) * m + a, (rotateRight(a, 25) + b) * m, m);
        } else if (n >= 4) {
            return join(n + 8 * halfWord(0), halfWord(n - 4), m);
        } else if (n > 0) {
            return mix((((s[0] & 0xFF) + 256L * (s[n / 2] & 0xFF)) * K2) ^ ((n + 4L * (s[n - 1] & 0xFF)) * K0)) * K2;
        }
        return K2;
    }

    private long upTo32() {
        long a = word(0) * K1;
        long b = word(8);
        long c = word(n - 8) * m;
        long d = word(n - 16) * K2;
        return join(rotateRight(a + b, 43) + rotateRight(c, 30) + d, a + rotateRight(b + K2, 18) + c, m);
    }

    private long upTo64() {
        long a = word(0) * K2;
        long b = word(8);
        long c = word(n - 24);
        long d = word(n - 32);
        long e = word(16) * K2;
        long f = word(24) * 9;
        long g = word(n - 8);
        long h = word(n - 16) * m;
        long u = rotateRight(a + g, 43) + (rotateRight(b, 30) + c) * 9;
        long v = ((a + g) ^ d) + f + 1;
        long w = reverseBytes((u + v) * m) + h;
        long x = rotateRight(e + f, 42) + c;
        long y = (reverseBytes((v + w) * m) + g) * m;
        long z = e + f + c;
        long p = reverseBytes((x + z) * m + y) + b;
        return mix((z + p) * m + d + h) * m + x;
    }

    private long longer() {
        long x = word(n - 40) * K1 + word(0);
        long y = word(n - 16) + word(n - 56);
        long z = join(word(n - 48) + n, word(n - 24), KM);
        Pair v = weak(n - 64, n, z);
        Pair w = weak(n - 32, y + K1, word(n - 40));
        for (int i = 0; i + 64 < n; i += 64) {
            long nextZ = (rotateRight(x + y + v.first + word(i + 8), 37) * K1) ^ w.second;
            y = rotateRight(y + v.second + word(i + 48), 42) * K1 + v.first + word(i + 40);
            x = rotateRight(z + w.first, 33) * K1;
            z = nextZ;
            v = weak(i, v.second * K1, z + w.first);
            w = weak(i + 32, x + w.second, y + word(i + 16));
        }
        return join(join(v.first, w.first, KM) + mix(y) * K1 + z, join(v.second, w.second, KM) + x, KM);
    }

    private Pair weak(int at, long a, long b) {
        long t = a + word(at);
        long r = t + word(at + 8) + word(at + 16);
        return new Pair(r + word(at + 24), rotateRight(b + t + word(at + 24), 21) + rotateRight(r, 44) + t);
    }

    private long word(int at) {
        return ByteReader.i64(s, at);
    }

    private long halfWord(int at) {
        return Integer.toUnsignedLong(ByteReader.i32(s, at));
    }

    private static long mix(long value) {
        return value ^ (value >>> 47);
    }

    private static long join(long u, long v, long k) {
        return mix((v ^ mix((u ^ v) * k)) * k) * k;
    }

    private record Pair(long first, long second) {}
}
