package dev.pakfs.bench.net;

/** What a {@link Proxy} can do to a request. */
public enum Fault {
    NONE,
    /** It never answers. */
    SILENCE,
    /** It sends half the body, and no more. */
    STALL,
    /** It sends half the body, and then a byte now and then. */
    DRIP,
    /** It resets the connection in the place of an answer. */
    RESET,
    /** It resets the connection half-way through the body. */
    RESET_IN_BODY,
    /** It closes the connection in good order half-way through the body. */
    SHORT_BODY,
    /** It changes one bit of the body. */
    FLIPPED_BIT,
    /** It asks the server for a range that starts a byte later. */
    SHIFTED_RANGE,
    /** It asks the server for the whole object. */
    IGNORED_RANGE,
    /** It drops {@code If-Match}, as some caches do. */
    IGNORED_CONDITION,
    STATUS_403,
    STATUS_404,
    STATUS_429,
    STATUS_500,
    STATUS_503;

    /** 0 if the server's own is passed on. */
    int status() {
        return name().startsWith("STATUS_") ? Integer.parseInt(name().substring("STATUS_".length())) : 0;
    }
}
