package dev.pakfs.mount.doctor;

import java.util.Locale;

/**
 * The result of one check.
 *
 * @param check a name that scripts can rely on
 * @param fix empty if there is nothing to do
 */
public record Finding(String check, Status status, String detail, String fix) {
    /** How much it matters. */
    public enum Status {
        OK,
        /** Something optional is missing. */
        NOTE,
        FAIL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Finding ok(String check, String detail) {
        return new Finding(check, Status.OK, detail, "");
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
