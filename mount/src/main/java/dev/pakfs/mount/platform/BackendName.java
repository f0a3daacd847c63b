package dev.pakfs.mount.platform;

import java.util.Locale;

/** The ways of serving a mount. */
public enum BackendName {
    KERNEL,
    JNR;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
