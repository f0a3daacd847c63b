package dev.pakfs.game.source;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The listed sources of a build, with the one dispatcher that serves their reads. It never changes: adding or removing
 * a source gives another set, which shares the rest with this one. The two may be closed in any order.
 */
public final class SourceSet implements AutoCloseable {
    private final ListingMode mode;
    private final BuildOptions options;
    private final RefCounted<Dispatcher> dispatcher;
    private final List<RefCounted<SourceListing>> listings = new ArrayList<>();
    // The files of containers that were removed from a source which stays.
    private final Set<SourceFile> removed = new HashSet<>();

    private SourceSet(ListingMode mode, BuildOptions options, RefCounted<Dispatcher> dispatcher) {
        this.mode = mode;
        this.options = options;
        this.dispatcher = dispatcher;
    }

    public static SourceSet list(List<Source> sources, ListingMode mode, BuildOptions options) throws PakfsException {
        options.remote()
                .addNamedUrls(sources.stream()
                        .flatMap(source -> Stream.ofNullable(source.url()))
                        .toList());
        var dispatcher = new Dispatcher(options.cacheSize(), options.readAhead() ? TaskPool.CORES : 1, options.oodle());
        var set = new SourceSet(mode, options, RefCounted.of(dispatcher));
        try {
            for (Source source : sources) {
                set.listings.add(RefCounted.of(new SourceListing(source, mode, options.remote(), options.warnings())));
            }
        } catch (PakfsException | RuntimeException | Error e) {
            set.close();
            throw e;
        }
        return set;
    }

    /** With one more source. If it is there already it is listed anew, and a server is asked for its current version. */
    public SourceSet with(Source source, KeyRing moreKeys, Consumer<String> warnings) throws PakfsException {
        options.remote().forgetVersions();
        var added = new SourceListing(source, mode, options.remote(), warnings);
        KeyRing keys = options.keys().plus(moreKeys);
        SourceSet next = copy(options.withKeys(keys), listing -> !isSameSource(listing, added.location()));
        next.listings.add(RefCounted.of(added));
        return next;
    }

    private static boolean isSameSource(SourceListing listing, Location named) {
        return listing.isContainer()
                ? listing.files().stream()
                        .anyMatch(file -> file.location().fileId().equals(named.fileId()))
                : listing.location().folderId().equals(named.folderId());
    }

    /**
     * Without what the user names: a source, a folder above some, or a container by any of its files or by the end of
     * its path. None of these need exist any more.
     */
    public SourceSet without(Source named) throws PakfsException {
        Location place = Location.of(named);
        Set<SourceListing> sources = new HashSet<>();
        List<SourceFile> files = new ArrayList<>();
        for (SourceListing listing : listings()) {
            if (listing.location().isIn(place)
                    || isSameSource(listing, place)
                    || listing.source().toString().equals(named.toString())) {
                sources.add(listing);
            }
            for (SourceFile file : listing.containerFiles()) {
                if (file.location().isIn(place) || endsWith(file, named)) {
                    files.addAll(named.namesContainer() ? listing.filesOfContainer(file) : List.of(file));
                }
            }
        }
        if (sources.isEmpty() && removed.containsAll(files)) {
            throw new PakfsException(
                    PakfsException.Kind.NOT_FOUND,
                    named,
                    "no layer comes from there",
                    "See pakfs status for the layers");
        }
        return without(named, sources, files);
    }

    private static boolean endsWith(SourceFile file, Source named) {
        return named.url() == null
                && !named.path().isAbsolute()
                && Names.fold(file.location().toString()).endsWith("/" + Names.fold(Names.normalize(named.toString())));
    }

    SourceSet without(Source named, Set<SourceListing> sources, List<SourceFile> files) throws PakfsException {
        Set<SourceFile> gone = new HashSet<>(removed);
        gone.addAll(files);
        SourceSet next = copy(options, listing -> !sources.contains(listing) && !gone.containsAll(listing.files()));
        next.removed.addAll(files);
        if (next.listings.isEmpty()) {
            next.close();
            throw noLayerLeft(named);
        }
        return next;
    }

    static PakfsException noLayerLeft(Source named) {
        return PakfsException.usage(named, "no layer would be left", "Unmount instead");
    }

    private SourceSet copy(BuildOptions nextOptions, Predicate<SourceListing> isKept) {
        var next = new SourceSet(mode, nextOptions, dispatcher.retain());
        for (RefCounted<SourceListing> listing : listings) {
            if (isKept.test(listing.get())) {
                next.listings.add(listing.retain());
                removed.stream()
                        .filter(file -> file.listing().equals(listing.get()))
                        .forEach(next.removed::add);
            }
        }
        return next;
    }

    public BuildOptions options() {
        return options;
    }

    public Dispatcher dispatcher() {
        return dispatcher.get();
    }

    /** In the order in which they were named. */
    public List<SourceListing> listings() {
        return listings.stream().map(RefCounted::get).toList();
    }

    /** Those of a source's files that have not been removed, sorted by path. */
    public List<SourceFile> files(SourceListing listing) {
        return listing.files().stream().filter(this::has).toList();
    }

    boolean has(SourceFile file) {
        return !removed.contains(file);
    }

    /** Whether a read may wait for a server. */
    public boolean isRemote() {
        return listings().stream().anyMatch(SourceListing::isRemote);
    }

    /** Guards every source whole. */
    public SourceGuard guard() {
        var guard = new SourceGuard();
        listings().forEach(listing -> guard.withSource(listing, !listing.isContainer()));
        return guard;
    }

    @Override
    public void close() {
        // Servers go first, since that ends the retries which a worker of the dispatcher may be waiting in.
        listings.forEach(RefCounted::close);
        dispatcher.close();
    }
}
