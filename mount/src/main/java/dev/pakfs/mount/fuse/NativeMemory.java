package dev.pakfs.mount.fuse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Room for the arguments of a few C calls, good until it is closed. */
public final class NativeMemory implements AutoCloseable {
    private final ByteBuffer memory = ByteBuffer.allocateDirect(1 << 15).order(ByteOrder.nativeOrder());
    private final long base = Libc.address(memory);

    /** The address of that many zeros. */
    public long allocate(int size) {
        int start = memory.position();
        memory.position(start + (size + 7 & -8));
        return base + start;
    }

    public long string(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        long address = allocate(bytes.length + 1);
        at(address).put(bytes);
        return address;
    }

    /** An array of strings that a null pointer ends. */
    public long strings(List<String> texts) {
        long array = allocate(8 * (texts.size() + 1));
        ByteBuffer pointers = at(array);
        for (String text : texts) {
            pointers.putLong(string(text));
        }
        return array;
    }

    /** A struct whose fields are all 64 bits wide, or padded to that. */
    public long struct(long... fields) {
        long address = allocate(8 * fields.length);
        at(address).asLongBuffer().put(fields);
        return address;
    }

    /** Linux's {@code sigset_t} of one signal. */
    public long signalSet(int signal) {
        long address = allocate(128);
        at(address).putLong(1L << (signal - 1));
        return address;
    }

    public ByteBuffer at(long address) {
        return memory.duplicate().position((int) (address - base)).slice().order(ByteOrder.nativeOrder());
    }

    @Override
    @SuppressWarnings("ReachabilityFenceUsage") // This runs as the finally block of its user.
    public void close() {
        Reference.reachabilityFence(memory);
    }
}
