package dev.pakfs.cli.print;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import org.jspecify.annotations.Nullable;

/** Turns results into JSON. A record's components are the field names, which scripts rely on. Only --json loads it. */
public final class Json {
    private static final Gson GSON = new GsonBuilder().serializeNulls().create();

    private Json() {}

    /** One object with the fields of all the parts, which are records or maps. A part that is null adds none. */
    public static JsonObject of(@Nullable Object... parts) {
        var whole = new JsonObject();
        for (Object part : parts) {
            if (part != null) {
                JsonObject fields = part instanceof JsonObject ready
                        ? ready
                        : GSON.toJsonTree(part).getAsJsonObject();
                whole.asMap().putAll(fields.asMap());
            }
        }
        return whole;
    }
}
