package dev.pakfs.remote.net;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The URLs that the user gave. A presigned URL is valid for one object only, so a container's companions cannot borrow
 * its query string, and are requested by their own URLs where those were named too. Threads may share it.
 */
public final class NamedUrls {
    private final Map<String, Address> byIdentity = new ConcurrentHashMap<>();
    private final Map<String, Address> byLocation = new ConcurrentHashMap<>();

    /** A later URL for an object replaces an earlier one, whose signature may have expired. */
    public void add(Address url) {
        byIdentity.put(url.identity(), url);
        byLocation.put(url.toString(), url);
    }

    Address forRequest(Address object) {
        return byIdentity.getOrDefault(
                object.identity(), object.isSigned() ? byLocation.getOrDefault(object.toString(), object) : object);
    }
}
