package dev.pakfs.remote;

import static java.util.Objects.requireNonNull;

import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.HttpStatusException;
import dev.pakfs.remote.net.ObjectResponse;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.remote.net.Transport;
import dev.pakfs.remote.store.BuildManifest;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Finds out what lies at a URL: a container with its companions, a published build, or objects under a prefix. */
final class UrlListing {

    private static final int MAX_PARTITIONS = 4096;
    private static final int PARALLEL_PROBES = 8;

    private final RetryingClient client;
    private final Address address;
    private final Consumer<String> warnings;
    private final TaskPool threads = new TaskPool("pakfs-probe", PARALLEL_PROBES);
    private final Map<String, CompletableFuture<Optional<ObjectResponse.Head>>> probes = new LinkedHashMap<>();
    private final List<String> deniedTocs = new CopyOnWriteArrayList<>();

    private final Set<String> deniedToSignature = ConcurrentHashMap.newKeySet();

    private UrlListing(RetryingClient client, Address address, Consumer<String> warnings) {
        this.client = client;
        this.address = address;
        this.warnings = warnings;
    }

    /** Lists the files at the address, as the bytes of a {@link BuildManifest}. */
    static byte[] of(RetryingClient client, Address address, Consumer<String> warnings) throws PakfsException {
        var listing = new UrlListing(client, address, warnings);
        if (address.namesContainer() && address.kind() != Address.Kind.HOST) {
            return sorted(listing.companions());
        }
        Address manifest = address.resolve(BuildManifest.NAME);
        try {
            return client.readWhole(manifest, BuildManifest.MAX_BYTES);
        } catch (HttpStatusException e) {
            // S3 answers 403 for a missing object unless the caller may list the whole bucket.
            if (address.kind() == Address.Kind.S3 && (e.isAbsence() || e.isDenial())) {
                List<BuildManifest.File> files = listing.objectsUnderPrefix();
                if (files.stream().noneMatch(file -> file.member().path().equals(BuildManifest.NAME))) {
                    return sorted(files);
                }
            }
            if (address.kind() != Address.Kind.WEB || !e.isAbsence()) {
                throw client.explain(manifest, e);
            }
        }
        throw new PakfsException(
                PakfsException.Kind.MISSING,
                address,
                "the server has no " + BuildManifest.NAME + " there (HTTP 404), and a web server cannot list a folder",
                "Name a published build, or a .pak or .utoc");
    }

    private List<BuildManifest.File> objectsUnderPrefix() throws PakfsException {
        List<BuildManifest.File> files = new ArrayList<>();
        for (Transport.Listed object : client.list(address)) {
            String path = object.path();
            if (path.endsWith("/" + BuildManifest.NAME)) {
                throw PakfsException.usage(
                        address,
                        "published builds lie below it",
                        "Name one, such as " + address.resolve(path).parent());
            } else if (BuildManifest.isSafe(path) && !object.version().isEmpty()) {
                files.add(file(path, object.size(), object.modified(), object.version()));
            } else if (!path.isEmpty() && !path.endsWith("/")) {
                // What ends in a slash is how consoles mark a folder.
                warnings.accept(address + "/" + path + ": left out, as it has no ETag or no file could be so named.");
            }
        }
        if (files.isEmpty()) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    address,
                    "nothing lies under this prefix",
                    "Check the URL, and that publish has finished");
        }
        return files;
    }

    private static String companion(String stem, String suffix, boolean upperCaseExtension) {
        String extension = ContainerFiles.extension(suffix);
        return stem
                + ContainerFiles.stem(suffix)
                + (upperCaseExtension ? extension.toUpperCase(Locale.ROOT) : extension);
    }

    /** There is no listing to go by, so the companions' names are tried, in the letter case of the one that is given. */
    private List<BuildManifest.File> companions() throws PakfsException {
        String given = address.name();
        String extension = given.substring(ContainerFiles.stem(given).length());
        boolean upper = extension.equals(extension.toUpperCase(Locale.ROOT));
        probe(given);
        boolean hasOwnToc = !ContainerFiles.sharedStem(given).equals(ContainerFiles.stem(given))
                && exists(companion(ContainerFiles.stem(given), ContainerFiles.TOC, upper));
        String stem = hasOwnToc ? ContainerFiles.stem(given) : ContainerFiles.sharedStem(given);
        for (String suffix : ContainerFiles.USUAL_SUFFIXES) {
            if (!Names.fold(stem + suffix).equals(Names.fold(given))) {
                probe(companion(stem, suffix, upper));
            }
        }
        IntFunction<String> partition = index -> companion(stem, ContainerFiles.partitionSuffix(index), upper);
        for (int index = 1; index < MAX_PARTITIONS && exists(given) && exists(partition.apply(index)); index++) {
            for (int next = index + 1; next <= Math.min(2 * index, index + PARALLEL_PROBES); next++) {
                probe(partition.apply(next));
            }
        }
        List<BuildManifest.File> files = new ArrayList<>();
        for (Map.Entry<String, CompletableFuture<Optional<ObjectResponse.Head>>> probe : probes.entrySet()) {
            TaskPool.await(probe.getValue())
                    .ifPresent(head -> files.add(file(probe.getKey(), head.size(), head.modified(), head.version())));
        }
        if (deniedToSignature.contains(partition.apply(0)) && exists(companion(stem, ContainerFiles.TOC, upper))) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    address.parent().resolve(partition.apply(0)),
                    "access is denied, as a signed URL is valid for one file only",
                    "Name the signed URL of each of the container's files as a source");
        }
        deniedTocs.forEach(warnings);
        return files;
    }

    private boolean exists(String name) throws PakfsException {
        probe(name);
        return TaskPool.await(requireNonNull(probes.get(name))).isPresent();
    }

    private void probe(String name) {
        if (!probes.containsKey(name)) {
            probes.put(name, threads.start(() -> head(name)));
        }
    }

    /** S3 answers 403 for a missing object if the caller may not list the bucket, so a denial counts as absence. */
    private Optional<ObjectResponse.Head> head(String name) throws PakfsException {
        boolean given = name.equals(address.name());
        Address object = given ? address : address.parent().resolve(name);
        try {
            return Optional.of(client.probe(object));
        } catch (HttpStatusException e) {
            if (given || !(e.isAbsence() || e.isDenial())) {
                throw client.explain(object, e);

            } else if (e.isDenial() && ContainerFiles.extension(name).equals(ContainerFiles.TOC)) {
                String advice = address.isSigned() ? " If it exists, name its own signed URL as a further source." : "";
                deniedTocs.add(object + ": taken to be absent, as access is denied (" + e.getMessage() + ")." + advice);
            } else if (e.isDenial() && address.isSigned()) {
                deniedToSignature.add(name);
            }
            return Optional.empty();
        }
    }

    /** An object has no mode, so a file is executable if its name ends in {@code .sh} or has no dot. */
    private static BuildManifest.File file(String path, long size, long modified, String version) {
        boolean program = path.endsWith(".sh") || path.lastIndexOf('.') <= path.lastIndexOf('/');
        return new BuildManifest.File(
                new Folder.Member(path, Folder.Kind.FILE, size, modified, program ? 0755 : 0644, ""), version);
    }

    private static byte[] sorted(List<BuildManifest.File> files) {
        files.sort(Comparator.comparing(file -> file.member().path()));
        return new BuildManifest(files, null).write();
    }
}
