package dev.pakfs.vfs.io;

/** Bounds the characters that a file stands for. Where its rows share strings, a small file can stand for much text. */
public final class TextLimit {
    private final ByteReader in;
    private final String rows;
    private long left;

    /** {@code rows} is what the refusal calls the file's rows, such as "assets". */
    public TextLimit(ByteReader in, String rows, long maxText, int maxTextPerByte) {
        this.in = in;
        this.rows = rows;
        this.left = Math.min(maxText, (long) maxTextPerByte * in.data().length);
    }

    /** Counts a text that was put together from shared strings, and gives it back. */
    public String counted(String text) throws PakfsException {
        spend(text.length());
        return text;
    }

    public void spend(int characters) throws PakfsException {
        left -= characters;
        if (left < 0) {
            throw in.fail("its " + rows + " hold more text than the limit for a file of its size");
        }
    }
}
