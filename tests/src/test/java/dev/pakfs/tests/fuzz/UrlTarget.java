package dev.pakfs.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.remote.net.Address;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A URL as a user types it. It is only parsed, and no request is ever made. */
final class UrlTarget extends FuzzTarget {
    private static final String SECRET = "s3cr3t";

    UrlTarget(Path folder) {
        super(folder);
    }

    @Override
    List<byte[]> seeds() {
        return Stream.of(
                        "s3://builds/game/1.1",
                        "https://me:pass@cdn.example.com:8443/a%20b/地图_s1.ucas?v=2&X-Amz-Signature=1#part",
                        "http://[::1]/a/../b.pak",
                        " HTTP://host/100%/pakfs-build.json ")
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    @Override
    void use(byte[] input) throws IOException {
        String text = new String(input, UTF_8);
        Address url = Address.parse(text);
        String shown = url.toString();
        // A name that ends in white space is valid on S3, but cannot be typed.
        check(
                !shown.equals(shown.strip()) || Address.parse(shown).toString().equals(shown),
                "a URL as it is shown names the same place");
        check(!shown.contains("?") && !url.authority().contains("@"), "no query string and no password is shown");
        check(url.names().stream().noneMatch(String::isEmpty), "no name is empty");
        Address child = url.resolve("a b");
        check(child.name().equals("a b") && child.parent().toString().equals(shown), "a child's parent is the URL");
        check(url.relativePathTo(child).orElseThrow().equals("a b"), "a relative path leads to the child");
        if (url.kind() == Address.Kind.WEB && !text.contains("#") && !text.contains(SECRET)) {
            Address signed = Address.parse(text.strip() + (text.contains("?") ? "&" : "?") + "Signature=" + SECRET);
            check(
                    !(signed + signed.identity() + signed.variant()).contains(SECRET),
                    "a signature is in no key or message");
            check(signed.identity().equals(url.identity()), "a signature does not change the cache key");
        }
    }
}
