package dev.pakfs.remote.net;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One protocol. Each call is a single attempt, which ends in a {@link HttpStatusException}, in a {@code PakfsException} if no other
 * attempt could do better, or in any other {@code IOException} if one might.
 */
public interface Transport extends AutoCloseable {
    /** The length that asks for the whole object. */
    long WHOLE = -1;

    /** An object, with its path below the prefix. */
    record Listed(String path, long size, long modified, String version) {}

    /** A part of a listing. {@code next} continues it, and is null at its end. */
    record Page(List<Listed> objects, @Nullable String next) {}

    /** Gets a range. {@code version} is the ETag that the object must have, or empty. */
    ObjectResponse get(Address object, long offset, long length, String version) throws IOException;

    Page list(Address prefix, @Nullable String next) throws IOException;

    /** The object appears whole or not at all. {@code immutable} says that its name determines its bytes. */
    void put(Address object, byte[] bytes, int length, boolean immutable) throws IOException;

    void delete(Address object) throws IOException;

    /** What to do about a 401 or 403. */
    String remedyForDenial();

    @Override
    default void close() {}
}
