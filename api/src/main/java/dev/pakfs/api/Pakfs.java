package dev.pakfs.api;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.game.content.ViewSettings;
import dev.pakfs.game.keys.Keys;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.OodleChoice;
import dev.pakfs.game.source.Source;
import dev.pakfs.remote.Remote;
import dev.pakfs.remote.RemoteOptions;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Opens a build as a read-only file system, with its patches and mods merged in the engine's order.
 *
 * <pre>{@code
 * try (FileSystem build = Pakfs.builder().source(Path.of("Shooter/Content/Paks")).key(key).open()) {
 *     String settings = Files.readString(build.getPath("Shooter/Config/DefaultGame.ini"));
 * }
 * }</pre>
 *
 * <p>Threads may share the file system, and an interrupt of one does not disturb the others. Paths match in any letter
 * case and with either slash. Besides {@code basic} there is the attribute view {@code pakfs}, which adds a file's
 * {@code container}, {@code codec} and {@code storedSize}.
 */
public final class Pakfs {
    private Pakfs() {}

    /**
     * Opens sources that need no key.
     *
     * @throws BuildException if one of their containers cannot be opened
     */
    public static FileSystem open(Path... sources) throws IOException {
        Builder builder = builder();
        for (Path source : sources) {
            builder.source(source);
        }
        return builder.open();
    }

    /** Starts to describe a build. */
    public static Builder builder() {
        return new Builder();
    }

    /** The sources of a build, and how to open them. It serves one thread, and may open any number of times. */
    public static final class Builder {
        private final List<SourceName> sources = new ArrayList<>();
        private final List<String> keys = new ArrayList<>();
        private final List<Path> keyFiles = new ArrayList<>();
        // The cache is direct memory, of which a JVM allows as much as it allows heap.
        private long cacheSize =
                Math.min(BuildOptions.DEFAULT_CACHE_SIZE, Runtime.getRuntime().maxMemory() / 4);
        private boolean skipUnreadable;
        private boolean chunks;
        private @Nullable Path oodleLibrary;
        private @Nullable Path cacheFolder;
        private ViewSettings.Form form = ViewSettings.Form.ASSETS;
        private @Nullable Path mappings;
        private @Nullable EngineVersion engine;
        private @Nullable EngineVersion writeAs;
        private Consumer<String> warnings =
                line -> System.getLogger("dev.pakfs").log(System.Logger.Level.WARNING, line);

        /** Resolved on opening, which is where a failure can be reported. */
        private interface SourceName {
            Source resolve() throws PakfsException;
        }

        private Builder() {}

        /** Adds a container, a folder with containers at any depth, or a folder of loose files. */
        public Builder source(Path source) {
            checkLocal(source);
            sources.add(() -> Source.of(source));
            return this;
        }

        /** Adds a source as the command line spells it: a path or a URL, perhaps with {@code @PRIORITY} after it. */
        public Builder source(String source) {
            requireNonNull(source);
            sources.add(() -> Source.parse(source));
            return this;
        }

        /** Adds an AES key in hex, base64 or ASCII, with an optional {@code GUID:} in front. */
        public Builder key(String key) {
            keys.add(requireNonNull(key));
            return this;
        }

        /** Adds the keys in a {@code Crypto.json}, a key list in JSON, or a file with one key a line. */
        public Builder keyFile(Path file) {
            keyFiles.add(checkLocal(file));
            return this;
        }

        /**
         * Chooses how packages show: {@code assets} as they are stored, which is the default; {@code decoded} as JSON, pictures
         * and sounds; or {@code legacy} in the layout that asset editors open.
         */
        public Builder view(String name) {
            form = Arrays.stream(ViewSettings.Form.values())
                    .filter(known -> known.toString().equals(Names.fold(name)))
                    .findAny()
                    .orElseThrow(() -> new IllegalArgumentException(
                            "the view \"" + name + "\" is none of " + List.of(ViewSettings.Form.values())));
            return this;
        }

        /** Names the game's {@code .usmap}, with which the decoded view reads unversioned properties. */
        public Builder mappings(Path file) {
            mappings = checkLocal(file);
            return this;
        }

        /** Names the release that cooked the build, such as {@code 5.4}, where the build does not tell. */
        public Builder engine(String version) {
            engine = release(version);
            return this;
        }

        /** Gives the legacy view the headers of another release than the build's. */
        public Builder writeAs(String version) {
            writeAs = release(version);
            return this;
        }

        /** Bounds the block cache, which is off the heap. The default is 256 MiB, or a quarter of a smaller heap. */
        public Builder cacheSize(long bytes) {
            if (bytes < 0) {
                throw new IllegalArgumentException("the cache's size is negative: " + bytes);
            }
            cacheSize = bytes;
            return this;
        }

        /** Keeps what is fetched from URLs here, and not in the user's cache. Paths are then read through it too. */
        public Builder cacheFolder(Path folder) {
            cacheFolder = checkLocal(folder);
            return this;
        }

        /** Goes on, with a warning, past a container that cannot be opened. Files may then be missing or outdated. */
        public Builder skipUnreadable(boolean skip) {
            skipUnreadable = skip;
            return this;
        }

        /** Also shows what has no name, under {@code /.chunks} and {@code /.hashes}. */
        public Builder chunks(boolean show) {
            chunks = show;
            return this;
        }

        /** Decodes Oodle with a native library that you own, in place of the built-in decoder. */
        public Builder oodleLibrary(Path library) {
            oodleLibrary = checkLocal(library);
            return this;
        }

        /** Takes each warning as a line. By default they go to the {@link System.Logger} {@code dev.pakfs}. */
        public Builder warnings(Consumer<String> sink) {
            warnings = requireNonNull(sink);
            return this;
        }

        /**
         * Reads the indexes. The containers stay open until the file system is closed.
         *
         * @throws BuildException if a container cannot be opened or lacks its key; it suppresses any further failures
         * @throws IllegalStateException if no source was added, or an option belongs to another view
         */
        public FileSystem open() throws IOException {
            return PakfsProvider.installed().open(this);
        }

        OpenBuild openBuild() throws BuildException {
            if (sources.isEmpty()) {
                throw new IllegalStateException("a build needs at least one source");
            } else if (mappings != null && form == ViewSettings.Form.ASSETS) {
                throw new IllegalStateException("mappings need view(\"decoded\")");
            } else if (writeAs != null && form != ViewSettings.Form.LEGACY) {
                throw new IllegalStateException("writeAs needs view(\"legacy\")");
            }
            try {
                List<Source> resolved = new ArrayList<>();
                for (SourceName source : sources) {
                    resolved.add(source.resolve());
                }
                var options = new BuildOptions(
                        Keys.gather(keys, keyFiles, null),
                        cacheSize,
                        chunks,
                        List.of(),
                        true,
                        OodleChoice.decoder(oodleLibrary, null),
                        warnings,
                        new Remote(
                                new RemoteOptions(
                                        cacheFolder, OptionalLong.empty(), false, RemoteOptions.DEFAULT.timeout()),
                                warnings));
                var settings =
                        new ViewSettings(form, mappings == null ? null : Mappings.read(mappings), engine, writeAs);
                Build build =
                        complete(Build.openReadable(resolved, engine == null ? options : options.withEngine(engine)));
                return new OpenBuild(build, settings.open(build));
            } catch (PakfsException e) {
                throw new BuildException(e);
            }
        }

        /** A missing layer shows the wrong files, so it is an error unless the caller asked to go on. */
        private Build complete(Build build) throws PakfsException {
            List<PakfsException> failures = new ArrayList<>();
            build.unreadable().forEach(unreadable -> failures.add(unreadable.failure()));
            failures.addAll(build.missingKeys());
            if (!failures.isEmpty() && (!skipUnreadable || build.tree().layers().isEmpty())) {
                build.close();
                throw PakfsException.all(failures);
            }
            failures.forEach(failure -> warnings.accept(failure.getMessage() + " The view is incomplete."));
            return build;
        }

        private static EngineVersion release(String version) {
            return EngineVersion.named(version)
                    .orElseThrow(() -> new IllegalArgumentException("the engine \"" + version + "\" is none of "
                            + EngineVersion.describe(List.of(EngineVersion.values()))));
        }

        private static Path checkLocal(Path path) {
            if (!path.getFileSystem().equals(FileSystems.getDefault())) {
                throw new ProviderMismatchException(path + " is not in the default file system");
            }
            return path;
        }
    }
}
