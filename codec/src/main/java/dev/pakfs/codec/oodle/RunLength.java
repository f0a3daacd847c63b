package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

/** Run-length arrays: a buffer with bytes to copy at its front, and operations, last first, at its back. */
final class RunLength {
    private RunLength() {}

    static void expand(Region work, int to, int size) {
        byte[] bytes = work.bytes();
        int front = work.start();
        int back = work.end();
        int end = to + size;
        long value = 0;
        while (front < back && to <= end) {
            int operation = bytes[--back] & 0xFF;
            if (operation >= 0x30 || operation == 0) {
                UnalignedAccess.copy(bytes, front, to);
                UnalignedAccess.copy(bytes, front + 8, to + 8);
                int copy = ~operation & 15;
                front += copy;
                to += copy;
                UnalignedAccess.store(bytes, to, value);
                UnalignedAccess.store(bytes, to + 8, value);
                to += operation >> 4;
            } else if (operation == 1) {
                value = LzCopies.repeated(bytes[front++]);
            } else {
                int wide = operation << 8 | (bytes[--back] & 0xFF);
                int copy = operation >= 0x10 ? wide & 63 : operation < 9 ? 64 * (wide - 0x1FF) : 0;
                int run = operation >= 0x10 ? (wide - 0x1000) >> 6 : operation < 9 ? 0 : 128 * (wide - 0x8FF);
                LzCopies.words(bytes, front, to, copy);
                LzCopies.fill(bytes, to + copy, run, value);
                front += copy;
                to += copy + run;
            }
        }
        require(front == back && to == end, "a run-length array does not decode to its size");
    }
}
