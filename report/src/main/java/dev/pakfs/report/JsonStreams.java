package dev.pakfs.report;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.Writer;

/** Streams JSON to an output that may fail. */
public final class JsonStreams {
    private JsonStreams() {}

    /** {@code Gson.toJson} would turn a full disk into an unchecked exception, which counts as a bug. */
    public static void write(Gson gson, Object value, Writer out) throws IOException {
        gson.getAdapter(Object.class).write(gson.newJsonWriter(out), value);
    }
}
