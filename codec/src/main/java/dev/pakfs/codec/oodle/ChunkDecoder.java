package dev.pakfs.codec.oodle;

/** One codec's way of turning a compressed chunk into output. */
interface ChunkDecoder {
    /** What each recent distance is at the start of a chunk. */
    int FIRST_DISTANCE = 8;

    /**
     * Completes the chunk that lies from {@code start} to {@code end} in the window.
     *
     * @param mode how the literals are coded
     * @param to the first byte to write, which is after {@code start} if the chunk began with uncompressed bytes
     */
    void decode(Region payload, int mode, int start, int to, int end);
}
