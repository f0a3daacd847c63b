package dev.pakfs.codec;

/** The one way in which a decoder fails: the bytes are not a stream that it can decode. */
public final class CorruptDataException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean unsupported;

    public CorruptDataException(String message) {
        this(message, false);
    }

    CorruptDataException(String message, Exception cause) {
        this(message);
        initCause(cause);
    }

    private CorruptDataException(String message, boolean unsupported) {
        super(message);
        this.unsupported = unsupported;
    }

    /** The stream may be sound, but uses a method or feature that we cannot decode. */
    public static CorruptDataException unsupported(String message) {
        return new CorruptDataException(message, true);
    }

    static CorruptDataException wrongSize(Codec codec, int expected) {
        return new CorruptDataException("the " + codec + " stream does not decode to " + expected + " bytes");
    }

    public boolean isUnsupported() {
        return unsupported;
    }
}
