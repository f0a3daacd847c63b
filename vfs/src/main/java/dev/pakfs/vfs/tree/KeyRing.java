package dev.pakfs.vfs.tree;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.SigningKey;
import dev.pakfs.vfs.io.PakfsException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys that the user gave. A GUID only says which to try first, since key lists often get them wrong. */
public record KeyRing(List<Key> keys, List<SigningKey> signingKeys) {
    public static final KeyRing EMPTY = new KeyRing(List.of());

    /** A key, and the GUID that came with it. */
    public record Key(@Nullable KeyGuid guid, AesKey key) {}

    public KeyRing(List<Key> keys) {
        this(keys, List.of());
    }

    /** The keys of both rings, each once. */
    public KeyRing plus(KeyRing more) {
        return new KeyRing(
                Stream.concat(keys.stream(), more.keys.stream()).distinct().toList(),
                Stream.concat(signingKeys.stream(), more.signingKeys.stream())
                        .distinct()
                        .toList());
    }

    /** Every distinct key, those given for this GUID first. */
    public List<AesKey> toTry(KeyGuid guid) {
        Set<AesKey> ordered = new LinkedHashSet<>(givenFor(guid));
        for (Key key : keys) {
            ordered.add(key.key);
        }
        return List.copyOf(ordered);
    }

    /** The key to trust where the container cannot test one: the only one with its GUID, or the only one with none. */
    public Optional<AesKey> presumed(KeyGuid guid) {
        Set<AesKey> named = givenFor(guid);
        Set<AesKey> possible = named.isEmpty() ? givenFor(null) : named;
        return possible.size() == 1 ? Optional.of(possible.iterator().next()) : Optional.empty();
    }

    public Set<AesKey> givenFor(@Nullable KeyGuid guid) {
        Set<AesKey> given = new LinkedHashSet<>();
        for (Key key : keys) {
            if (String.valueOf(key.guid).equals(String.valueOf(guid))) {
                given.add(key.key);
            }
        }
        return given;
    }

    public PakfsException noneFits(String container, KeyGuid guid) {
        int count = toTry(guid).size();
        String given = count == 0
                ? "no key was given"
                : count == 1 ? "the key given does not match" : "none of the " + count + " keys given matches";
        return new PakfsException(
                PakfsException.Kind.KEY,
                container,
                "encrypted with key " + guid + ", and " + given,
                "Pass its key with --key or --keys");
    }
}
