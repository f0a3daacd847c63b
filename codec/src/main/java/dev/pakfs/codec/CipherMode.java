package dev.pakfs.codec;

import java.util.Optional;
import java.util.stream.Stream;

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
        return Stream.of(values()).filter(mode -> mode.number == number).findFirst();
    }

    public int number() {
        return number;
    }

    @Override
    public String toString() {
        return label;
    }
}
