package dev.pakfs.codec.oodle;

/** Makes up the commands of a chunk, and runs them on a window. */
interface ChunkWriter {
    int codec();

    int mode();

    /** The payload, without the seed, that fills the window from its position to {@code end}. */
    byte[] write(ExpectedOutput window, int start, int end);
}
