package dev.pakfs.mount.doctor;

import com.google.gson.annotations.SerializedName;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The result of one check.
 *
 * @param check a name that scripts can rely on
 * @param fix null if there is nothing to do
 */
public record Finding(
        String check,
        Status status,
        String detail,
        @Nullable String fix) {
    /** How much it matters. A note is about something optional. */
    public enum Status {
        @SerializedName("ok")
        OK,
        @SerializedName("note")
        NOTE,
        @SerializedName("fail")
        FAIL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Finding ok(String check, String detail) {
        return new Finding(check, Status.OK, detail, null);
    }

    static Finding note(String check, String detail, String fix) {
        return new Finding(check, Status.NOTE, detail, fix);
    }

    static Finding fail(String check, String detail, String fix) {
        return new Finding(check, Status.FAIL, detail, fix);
    }

    public boolean failed() {
        return status == Status.FAIL;
    }
}
