package dev.pakfs.codec;

import java.util.Optional;

/** The engine's ciphers, with the numbers that containers store for them. */
public enum CipherMode {
    NONE(0, "none"),
    ECB(1, "AES-ECB"),
    CTR(2, "AES-CTR");

    private final int number;
    private final String label;

    CipherMode(int number, String label) {
        this.number = number;
        this.label = label;
    }

    public static Optional<CipherMode> numbered(int number) {
        for (CipherMode mode : values()) {
            if (mode.number == number) {
                return Optional.of(mode);
            }
        }
        return Optional.empty();
    }

    public int number() {
        return number;
    }

    @Override
    public String toString() {
        return label;
    }
}
