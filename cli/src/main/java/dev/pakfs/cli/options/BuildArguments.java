package dev.pakfs.cli.options;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.keys.Keys;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.OodleChoice;
import dev.pakfs.game.source.Source;
import dev.pakfs.remote.Remote;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyRing;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that opens a build, and the opening itself. */
public final class BuildArguments {
    public static final String SOURCES =
            "A .pak, .utoc or .ucas; a folder with containers at any depth; a folder of loose"
                    + " files; or an s3:// or http(s):// URL. SOURCE@N sets a priority by hand.";

    private static final Pattern BEFORE_4_26 =
            Pattern.compile("(?i)(?:UE[ _]?)?4[._](?:[3-9]|1\\d|2[0-5])(?:\\.\\d+)?");

    @Option(
            names = "--key",
            paramLabel = "KEY",
            order = 50,
            description =
                    "An AES key in hex, base64 or ASCII, with an optional GUID: in front. Repeatable; also PAKFS_KEYS.")
    List<String> keys = new ArrayList<>();

    @Option(
            names = "--keys",
            paramLabel = "FILE",
            order = 51,
            description = "A Crypto.json, a key list in JSON, or one key a line.")
    List<Path> keyFiles = new ArrayList<>();

    @Option(
            names = "--skip-unreadable",
            order = 52,
            description = "Warn about a container that cannot be opened, and go on.")
    boolean skipUnreadable;

    @Option(names = "--chunks", order = 53, description = "Also show what has no name, under .chunks and .hashes.")
    public boolean chunks;

    @Option(
            names = "--cache-size",
            paramLabel = "SIZE",
            order = 54,
            description = "The block cache's bound. Default: 256M.")
    long cacheSize = BuildOptions.DEFAULT_CACHE_SIZE;

    @Option(
            names = "--oodle-library",
            paramLabel = "FILE",
            order = 55,
            description = "Decode Oodle with your own native library. Also PAKFS_OODLE.")
    private @Nullable Path oodleLibrary;

    @Option(
            names = "--engine",
            paramLabel = "VERSION",
            order = 56,
            description =
                    "The engine's version, such as 5.3, where the build does not tell it. pack writes its formats.")
    public @Nullable String engine;

    @Mixin
    RemoteArguments network = new RemoteArguments();

    private @Nullable KeyRing ring;
    private @Nullable Remote remote;
    private List<String> knownPaths = List.of();
    private boolean readAhead = true;

    /** Paths that the user asks for, which may name entries that have only a hash. */
    public BuildArguments lookingFor(List<String> paths) {
        knownPaths = paths;
        chunks |= paths.stream().anyMatch(path -> path.startsWith(".hashes") || path.startsWith(".chunks"));
        return this;
    }

    /** For a command that keeps all cores busy by itself. */
    public BuildArguments withoutReadAhead() {
        readAhead = false;
        return this;
    }

    /** The kernel keeps two reads of a sequential reader in flight by itself, which is enough for two cores. */
    public BuildArguments forMounting() {
        readAhead = Runtime.getRuntime().availableProcessors() > 2;
        return this;
    }

    /** For a command whose first argument names something inside the build. */
    public Build openFor(String subject, List<String> sources, Terminal terminal) throws PakfsException {
        String last = sources.get(sources.size() - 1);
        if (Source.exists(subject) && !Source.exists(last) && !new File(last).exists()) {
            Keys.refuseAsFileName(last);
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    last,
                    "no such file or folder, while the first argument is a source",
                    "Swap the arguments: what to look for comes first, and the sources last");
        }
        return lookingFor(List.of(subject)).open(sources, terminal);
    }

    public Build open(List<String> sources, Terminal terminal) throws PakfsException {
        Build build = openReadable(sources, terminal);
        try {
            checkComplete(build, terminal);
            return build;
        } catch (PakfsException e) {
            build.close();
            throw e;
        }
    }

    /** Leaves out the containers that cannot be opened. The caller must then call {@link #checkComplete}. */
    public Build openReadable(List<String> texts, Terminal terminal) throws PakfsException {
        BuildOptions options = options(terminal);
        return Build.openReadable(sources(texts), options);
    }

    public static List<Source> sources(List<String> texts) throws PakfsException {
        List<Source> sources = new ArrayList<>();
        for (String text : texts) {
            sources.add(Source.parse(text));
        }
        return sources;
    }

    /** Keys are read only at the first call, since they may come through a pipe. All builds share one {@link Remote}. */
    public BuildOptions options(Terminal terminal) throws PakfsException {
        if (ring == null || remote == null) {
            ring = Keys.gather(keys, keyFiles, System.getenv(Keys.VARIABLE));
            remote = new Remote(network.options(), terminal::warn);
        }
        EngineVersion version = engineVersion();
        var options = new BuildOptions(
                ring,
                cacheSize,
                chunks,
                knownPaths,
                readAhead,
                OodleChoice.decoder(oodleLibrary, System.getenv(OodleChoice.VARIABLE)),
                terminal::warn,
                remote);
        return version == null ? options : options.withEngine(version);
    }

    /** Null if none is named, or one before 4.26, whose packages state their versions themselves. */
    public @Nullable EngineVersion engineVersion() throws PakfsException {
        return engine == null || BEFORE_4_26.matcher(engine.strip()).matches()
                ? null
                : engineNamed("--engine", engine, "4.3");
    }

    /** {@code oldest} is the first release that the option takes. */
    static EngineVersion engineNamed(String option, String name, String oldest) throws PakfsException {
        return EngineVersion.named(name)
                .orElseThrow(() -> PakfsException.usage(
                        option,
                        "it names no release that pakfs knows",
                        "Give one of " + oldest + " to 4.27, 5.0 to 5.8, or 6.0"));
    }

    /** A missing layer shows the wrong files, so it is an error unless the user asked to go on. */
    public void checkComplete(Build build, Terminal terminal) throws PakfsException {
        List<PakfsException> failures =
                build.unreadable().stream().map(Build.Unreadable::failure).toList();
        if (!failures.isEmpty() && build.tree().layers().isEmpty()) {
            throw PakfsException.all(failures);
        }
        failOrWarn(failures, "leave it out", "Left out, so the view is incomplete.", terminal);
    }

    /** Refuses a build that lacks a key. A reader of a mount would otherwise get EIO and no reason. */
    public void checkUnlocked(Build build, Terminal terminal) throws PakfsException {
        failOrWarn(build.missingKeys(), "go on without it", "Until then its encrypted files cannot be read.", terminal);
    }

    private void failOrWarn(List<PakfsException> failures, String choice, String consequence, Terminal terminal)
            throws PakfsException {
        if (!skipUnreadable && !failures.isEmpty()) {
            throw PakfsException.all(failures.stream()
                    .map(failure -> failure.or(choice + " with --skip-unreadable"))
                    .toList());
        }
        for (PakfsException failure : failures) {
            terminal.warn(failure.getMessage() + " " + consequence);
        }
    }
}
