package dev.pakfs.bench;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.vfs.KeyGuid;
import dev.pakfs.vfs.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Who races whom. */
record MountSuites(Workspace workspace, Settings settings) {
    private static final WriteOptions ZSTD = WriteOptions.DEFAULT.withCodec(Codec.ZSTD);
    private static final WriteOptions ZLIB = WriteOptions.DEFAULT.withCodec(Codec.ZLIB);

    void zstd() throws IOException {
        Corpus corpus = Corpus.generated(workspace);
        Path files = corpus.files();
        Path image = corpus.squashfs("zstd", 3);
        Path pak = corpus.packed(Format.PAK, ZSTD, 1);
        List<Candidate> candidates = new ArrayList<>(List.of(
                Candidate.squashfuse(workspace, "squashfuse_ll", files, image),
                Candidate.pakfs(workspace, "pak", files, pak),
                Candidate.pakfs(workspace, "IoStore", files, corpus.packed(Format.IOSTORE, ZSTD, 1)),
                Candidate.pakfs(workspace, "pak, jnr", files, pak, "--backend", "jnr"),
                Candidate.disk(files)));
        if (System.getProperty("user.name").equals("root")) {
            candidates.add(4, Candidate.kernelSquashfs(workspace, files, image));
        }
        race("zstd", candidates, settings);
    }

    void zlib() throws IOException {
        Corpus corpus = Corpus.generated(workspace);
        Path files = corpus.files();
        race(
                "zlib",
                List.of(
                        Candidate.squashfuse(workspace, "squashfuse_ll", files, corpus.squashfs("gzip", 6)),
                        Candidate.pakfs(workspace, "pak", files, corpus.packed(Format.PAK, ZLIB, 1))),
                settings.coldOnly());
    }

    void oodle() throws IOException {
        var blocks = new EngineCorpus(workspace.fixtures());
        var corpus = new Corpus(workspace, "engine", blocks);
        Path files = corpus.files();
        race(
                "the engine's own data",
                List.of(
                        Candidate.pakfs(workspace, "zlib", files, corpus.packed(Format.IOSTORE, ZLIB, 1)),
                        Candidate.pakfs(
                                workspace,
                                "Oodle",
                                files,
                                corpus.packed(Format.IOSTORE, ZLIB.withCompressor(blocks.compressor()), 1))),
                settings.coldOnly());
    }

    /** What each feature adds, in CPU time on one core, where the noise is least. */
    void costs() throws IOException {
        Corpus corpus = Corpus.generated(workspace);
        Path files = corpus.files();
        Path plain = corpus.packed(Format.PAK, ZSTD, 1);
        List<Candidate> candidates = new ArrayList<>(List.of(Candidate.pakfs(workspace, "plain pak", files, plain)));
        for (CipherMode cipher : List.of(CipherMode.ECB, CipherMode.CTR)) {
            WriteOptions options =
                    ZSTD.withKey(cipher, new AesKey(HexFormat.of().parseHex(Corpus.KEY)), KeyGuid.DEFAULT);
            candidates.add(Candidate.pakfs(
                    workspace, cipher.toString(), files, corpus.packed(Format.PAK, options, 1), "--key", Corpus.KEY));
        }
        candidates.add(Candidate.pakfs(workspace, "50 layers", files, corpus.packed(Format.PAK, ZSTD, 50)));
        candidates.add(
                new Candidate("no log", files, prefix -> Candidate.mountPakfs(workspace, prefix, List.of(plain))));
        new Race(workspace, settings.coldOnly(), candidates, true).run("costs", settings.roundsOr(10));
    }

    private void race(String title, List<Candidate> candidates, Settings chosen) throws IOException {
        for (boolean pinned : settings.pinnings()) {
            new Race(workspace, chosen, candidates, pinned).run(title, settings.roundsOr(pinned ? 3 : 5));
        }
    }
}
