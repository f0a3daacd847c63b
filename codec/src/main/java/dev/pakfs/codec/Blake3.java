package dev.pakfs.codec;

import static java.lang.Integer.rotateRight;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * BLAKE3 in two steps, so that one file can be hashed on many cores: any thread hashes a {@link #part}, and one joins
 * the parts in order. The Java libraries offer only the whole, on one thread.
 */
public final class Blake3 {
    /** A part is its chaining value, and then the hash that it would have as the whole input. */
    public static final int PART_BYTES = 64;

    /** The smallest size of a part that is not the last. */
    public static final int LEAF = 1024;

    private static final int HASH_BYTES = 32;
    private static final int BLOCK_BYTES = 64;
    private static final int CHUNK_START = 1;
    private static final int CHUNK_END = 2;
    private static final int PARENT = 4;
    private static final int ROOT = 8;
    private static final byte[] IV = ByteBuffer.allocate(HASH_BYTES)
            .order(LITTLE_ENDIAN)
            .putLong(0xBB67AE85_6A09E667L)
            .putLong(0xA54FF53A_3C6EF372L)
            .putLong(0x9B05688C_510E527FL)
            .putLong(0x5BE0CD19_1F83D9ABL)
            .array();
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);

    // The chaining values of the subtrees that are not joined yet, the largest first.
    private byte[] stack = new byte[4 * HASH_BYTES];
    private int depth;
    private long partCount;
    private byte[] lastPart = new byte[0];

    /**
     * Hashes the bytes that lie at {@code position} in the input. All parts but the last must have one size, a power of
     * two from {@link #LEAF} on.
     */
    public static byte[] part(byte[] bytes, int length, long position) {
        int leaves = Math.max(1, (length + LEAF - 1) / LEAF);
        byte[] values = new byte[leaves * HASH_BYTES];
        byte[] part = new byte[PART_BYTES];
        for (int i = 0; i < leaves; i++) {
            leaf(bytes, i * LEAF, Math.min(LEAF, length - i * LEAF), position / LEAF + i, 0, values, i * HASH_BYTES);
        }
        if (leaves == 1) {
            leaf(bytes, 0, length, 0, ROOT, part, HASH_BYTES);
        }
        for (int left = leaves; left > 1; left = (left + 1) / 2) {
            if (left == 2) {
                join(values, 0, ROOT, part, HASH_BYTES);
            }
            for (int i = 0; i < left / 2; i++) {
                join(values, i * BLOCK_BYTES, 0, values, i * HASH_BYTES);
            }
            System.arraycopy(values, (left - 1) * HASH_BYTES, values, left / 2 * HASH_BYTES, left % 2 * HASH_BYTES);
        }
        System.arraycopy(values, 0, part, 0, HASH_BYTES);
        return part;
    }

    public void add(byte[] part) {
        // Subtrees are joined only when the next part arrives, because the final join needs the ROOT flag.
        for (; depth > Long.bitCount(partCount); depth--) {
            join(stack, (depth - 2) * HASH_BYTES, 0, stack, (depth - 2) * HASH_BYTES);
        }
        if (stack.length == depth * HASH_BYTES) {
            stack = Arrays.copyOf(stack, 2 * stack.length);
        }
        System.arraycopy(part, 0, stack, depth++ * HASH_BYTES, HASH_BYTES);
        lastPart = part;
        partCount++;
    }

    /** The first bytes of the hash, up to 32. */
    public byte[] finish(int length) {
        if (partCount <= 1) {
            return Arrays.copyOfRange(
                    partCount == 0 ? part(lastPart, 0, 0) : lastPart, HASH_BYTES, HASH_BYTES + length);
        }
        for (; depth > 1; depth--) {
            join(stack, (depth - 2) * HASH_BYTES, depth == 2 ? ROOT : 0, stack, (depth - 2) * HASH_BYTES);
        }
        return Arrays.copyOf(stack, length);
    }

    private static void leaf(byte[] bytes, int start, int length, long number, int root, byte[] out, int outAt) {
        System.arraycopy(IV, 0, out, outAt, HASH_BYTES);
        int last = length == 0 ? 0 : (length - 1) / BLOCK_BYTES * BLOCK_BYTES;
        for (int at = 0; at < last; at += BLOCK_BYTES) {
            compress(out, outAt, bytes, start + at, number, BLOCK_BYTES, at == 0 ? CHUNK_START : 0, out, outAt);
        }
        int flags = (last == 0 ? CHUNK_START : 0) | CHUNK_END | root;
        if (length - last == BLOCK_BYTES) {
            compress(out, outAt, bytes, start + last, number, BLOCK_BYTES, flags, out, outAt);
        } else {
            byte[] padded = new byte[BLOCK_BYTES];
            System.arraycopy(bytes, start + last, padded, 0, length - last);
            compress(out, outAt, padded, 0, number, length - last, flags, out, outAt);
        }
    }

    private static void join(byte[] pair, int at, int root, byte[] out, int outAt) {
        compress(IV, 0, pair, at, 0, BLOCK_BYTES, PARENT | root, out, outAt);
    }

    /** The state and the message stay in local variables, which is three times as fast as arrays. */
    private static void compress(
            byte[] state,
            int stateAt,
            byte[] message,
            int at,
            long counter,
            int length,
            int flags,
            byte[] out,
            int outAt) {
        int v0 = word(state, stateAt);
        int v1 = word(state, stateAt + 4);
        int v2 = word(state, stateAt + 8);
        int v3 = word(state, stateAt + 12);
        int v4 = word(state, stateAt + 16);
        int v5 = word(state, stateAt + 20);
        int v6 = word(state, stateAt + 24);
        int v7 = word(state, stateAt + 28);
        int v8 = 0x6A09E667;
        int v9 = 0xBB67AE85;
        int v10 = 0x3C6EF372;
        int v11 = 0xA54FF53A;
        int v12 = (int) counter;
        int v13 = (int) (counter >>> 32);
        int v14 = length;
        int v15 = flags;
        int m0 = word(message, at);
        int m1 = word(message, at + 4);
        int m2 = word(message, at + 8);
        int m3 = word(message, at + 12);
        int m4 = word(message, at + 16);
        int m5 = word(message, at + 20);
        int m6 = word(message, at + 24);
        int m7 = word(message, at + 28);
        int m8 = word(message, at + 32);
        int m9 = word(message, at + 36);
        int m10 = word(message, at + 40);
        int m11 = word(message, at + 44);
        int m12 = word(message, at + 48);
        int m13 = word(message, at + 52);
        int m14 = word(message, at + 56);
        int m15 = word(message, at + 60);
        for (int round = 0; round < 7; round++) {
            v12 = rotateRight(v12 ^ (v0 += m0 + v4), 16);
            v4 = rotateRight(v4 ^ (v8 += v12), 12);
            v12 = rotateRight(v12 ^ (v0 += m1 + v4), 8);
            v4 = rotateRight(v4 ^ (v8 += v12), 7);
            v13 = rotateRight(v13 ^ (v1 += m2 + v5), 16);
            v5 = rotateRight(v5 ^ (v9 += v13), 12);
            v13 = rotateRight(v13 ^ (v1 += m3 + v5), 8);
            v5 = rotateRight(v5 ^ (v9 += v13), 7);
            v14 = rotateRight(v14 ^ (v2 += m4 + v6), 16);
            v6 = rotateRight(v6 ^ (v10 += v14), 12);
            v14 = rotateRight(v14 ^ (v2 += m5 + v6), 8);
            v6 = rotateRight(v6 ^ (v10 += v14), 7);
            v15 = rotateRight(v15 ^ (v3 += m6 + v7), 16);
            v7 = rotateRight(v7 ^ (v11 += v15), 12);
            v15 = rotateRight(v15 ^ (v3 += m7 + v7), 8);
            v7 = rotateRight(v7 ^ (v11 += v15), 7);
            v15 = rotateRight(v15 ^ (v0 += m8 + v5), 16);
            v5 = rotateRight(v5 ^ (v10 += v15), 12);
            v15 = rotateRight(v15 ^ (v0 += m9 + v5), 8);
            v5 = rotateRight(v5 ^ (v10 += v15), 7);
            v12 = rotateRight(v12 ^ (v1 += m10 + v6), 16);
            v6 = rotateRight(v6 ^ (v11 += v12), 12);
            v12 = rotateRight(v12 ^ (v1 += m11 + v6), 8);
            v6 = rotateRight(v6 ^ (v11 += v12), 7);
            v13 = rotateRight(v13 ^ (v2 += m12 + v7), 16);
            v7 = rotateRight(v7 ^ (v8 += v13), 12);
            v13 = rotateRight(v13 ^ (v2 += m13 + v7), 8);
            v7 = rotateRight(v7 ^ (v8 += v13), 7);
            v14 = rotateRight(v14 ^ (v3 += m14 + v4), 16);
            v4 = rotateRight(v4 ^ (v9 += v14), 12);
            v14 = rotateRight(v14 ^ (v3 += m15 + v4), 8);
            v4 = rotateRight(v4 ^ (v9 += v14), 7);
            // The permutation of the message is two cycles.
            int first = m0;
            m0 = m2;
            m2 = m3;
            m3 = m10;
            m10 = m12;
            m12 = m9;
            m9 = m11;
            m11 = m5;
            m5 = first;
            first = m1;
            m1 = m6;
            m6 = m4;
            m4 = m7;
            m7 = m13;
            m13 = m14;
            m14 = m15;
            m15 = m8;
            m8 = first;
        }
        WORD.set(out, outAt, v0 ^ v8);
        WORD.set(out, outAt + 4, v1 ^ v9);
        WORD.set(out, outAt + 8, v2 ^ v10);
        WORD.set(out, outAt + 12, v3 ^ v11);
        WORD.set(out, outAt + 16, v4 ^ v12);
        WORD.set(out, outAt + 20, v5 ^ v13);
        WORD.set(out, outAt + 24, v6 ^ v14);
        WORD.set(out, outAt + 28, v7 ^ v15);
    }

    private static int word(byte[] bytes, int at) {
        return (int) WORD.get(bytes, at);
    }
}
