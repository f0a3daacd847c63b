package dev.pakfs.vfs.write;

import dev.pakfs.codec.SigningKey;

/**
 * How a container is signed.
 *
 * @param coversIndexHash whether a {@code .sig} also signs the hash of the pak's index, as UE 5.5 requires and 4.26 refuses
 */
public record Signing(SigningKey key, boolean coversIndexHash) {}
