package dev.pakfs.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.PendingFile;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Writes a UTF-8 file of any length, which appears whole or not at all. */
public final class TextOutput extends OutputStream {
    private final PendingFile file;
    private long position;

    public interface Text {
        void writeTo(Writer out) throws IOException;
    }

    private TextOutput(PendingFile file) {
        this.file = file;
    }

    public static void save(Path target, Text text) throws PakfsException {
        try (var file = new PendingFile(target)) {
            var out = new BufferedWriter(new OutputStreamWriter(new TextOutput(file), UTF_8), 1 << 16);
            text.writeTo(out);
            out.flush();
            file.commit();
        } catch (IOException e) {
            throw PakfsException.unwritable(target, e);
        }
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
        file.write(position, ByteBuffer.wrap(bytes, start, length));
        position += length;
    }
}
