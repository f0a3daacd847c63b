package dev.pakfs.bench;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** The suites that compare mounts of the corpus: with other filesystems, between codecs, and between options. */
record MountSuites(BenchFolder work, BenchSettings settings) {
    void zstd() throws IOException {
        Corpus corpus = Corpus.generated(work);
        Path files = corpus.files();
        Path image = corpus.squashfs("zstd", 3);
        Path pak = corpus.packed(SampleFormat.PAK, Corpus.ZSTD, 1);
        List<Competitor> competitors = new ArrayList<>(List.of(
                Competitor.fuse(work, work.squashfuse(), files, image),
                Competitor.pakfs(work, "pak", files, pak),
                Competitor.pakfs(work, "IoStore", files, corpus.packed(SampleFormat.IOSTORE, Corpus.ZSTD, 1)),
                Competitor.pakfs(work, "pak, jnr", files, pak, "--backend", "jnr"),
                Competitor.disk(files)));
        if (isRoot()) {
            competitors.add(4, Competitor.kernel(work, "kernel squashfs", "squashfs", files, image));
        }
        settings.baseline()
                .ifPresent(other ->
                        competitors.add(Competitor.pakfs(work.withLauncher(other), "pak, baseline", files, pak)));
        compare("zstd", competitors, settings);
    }

    void zlib() throws IOException {
        Corpus corpus = Corpus.generated(work);
        Path files = corpus.files();
        compare(
                "zlib",
                List.of(
                        Competitor.fuse(work, work.squashfuse(), files, corpus.squashfs("gzip", 6)),
                        Competitor.pakfs(work, "pak", files, corpus.packed(SampleFormat.PAK, Corpus.ZLIB, 1))),
                settings.coldOnly());
    }

    void coldDisk() throws IOException {
        Corpus corpus = Corpus.generated(work);
        Path files = corpus.files();
        Path image = corpus.squashfs("zstd", 3);
        Path pak = corpus.packed(SampleFormat.PAK, Corpus.ZSTD, 1);
        List<Competitor> competitors = new ArrayList<>(List.of(
                Competitor.fuse(work, work.squashfuse(), files, image).onColdDisk(image),
                Competitor.pakfs(work, "pak", files, pak).onColdDisk(pak)));
        if (isRoot()) {
            competitors.add(Competitor.kernel(work, "kernel squashfs", "squashfs", files, image)
                    .onColdDisk(image));
        }
        compare("zstd on a cold disk", competitors, settings.coldOnly());
    }

    void lz4() throws IOException {
        if (!isRoot()) {
            throw new IOException("only root can mount the kernel's EROFS");
        }
        Corpus corpus = Corpus.generated(work);
        Path files = corpus.files();
        Path image = corpus.erofs(Corpus.BLOCK);
        List<Competitor> competitors = new ArrayList<>(List.of(
                Competitor.kernel(work, "kernel EROFS", "erofs", files, image),
                Competitor.pakfs(work, "pak", files, corpus.packed(SampleFormat.PAK, Corpus.LZ4, 1)),
                Competitor.kernel(work, "kernel EROFS, 4 KiB", "erofs", files, corpus.erofs(4096))));
        String erofsfuse =
                ChildProcesses.run("sh", "-c", "command -v erofsfuse || true").strip();
        if (erofsfuse.isEmpty()) {
            System.out.println("erofsfuse is left out, as it is not on the PATH. Debian has it from 13 on.");
        } else {
            competitors.add(Competitor.fuse(work, Path.of(erofsfuse), files, image));
        }
        compare("LZ4", competitors, settings.coldOnly());
    }

    void oodle() throws IOException {
        var blocks = new EngineCorpus(work.fixtures());
        var corpus = new Corpus(work, "engine", blocks);
        Path files = corpus.files();
        compare(
                "the engine's own data",
                List.of(
                        Competitor.pakfs(work, "zlib", files, corpus.packed(SampleFormat.IOSTORE, Corpus.ZLIB, 1)),
                        Competitor.pakfs(
                                work,
                                "Oodle",
                                files,
                                corpus.packed(
                                        SampleFormat.IOSTORE, Corpus.ZLIB.withCompressor(blocks.compressor()), 1))),
                settings.coldOnly());
    }

    /** What each feature adds, in CPU time on one core, where the noise is least. */
    void costs() throws IOException {
        Corpus corpus = Corpus.generated(work);
        Path files = corpus.files();
        Path plain = corpus.packed(SampleFormat.PAK, Corpus.ZSTD, 1);
        List<Competitor> competitors = new ArrayList<>(List.of(Competitor.pakfs(work, "plain pak", files, plain)));
        for (CipherMode cipher : List.of(CipherMode.ECB, CipherMode.CTR)) {
            WriteOptions options =
                    Corpus.ZSTD.withKey(cipher, new AesKey(HexFormat.of().parseHex(Corpus.KEY)), KeyGuid.DEFAULT);
            competitors.add(Competitor.pakfs(
                    work, cipher.toString(), files, corpus.packed(SampleFormat.PAK, options, 1), "--key", Corpus.KEY));
        }
        competitors.add(Competitor.pakfs(work, "50 layers", files, corpus.packed(SampleFormat.PAK, Corpus.ZSTD, 50)));
        competitors.add(new Competitor("no log", files, prefix -> Competitor.mountPakfs(work, prefix, List.of(plain))));
        new MountComparison(work, settings.coldOnly(), competitors, true).run("costs", settings.roundsOr(10));
    }

    private static boolean isRoot() {
        return System.getProperty("user.name").equals("root");
    }

    private void compare(String title, List<Competitor> competitors, BenchSettings chosen) throws IOException {
        for (boolean pinned : settings.pinnings()) {
            new MountComparison(work, chosen, competitors, pinned).run(title, settings.roundsOr(pinned ? 3 : 5));
        }
    }
}
