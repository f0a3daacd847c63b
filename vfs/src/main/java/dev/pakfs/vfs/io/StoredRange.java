package dev.pakfs.vfs.io;

/** The bytes of a stored file from {@code start} up to, but without, {@code end}. */
public record StoredRange(Storage storage, long start, long end) {}
