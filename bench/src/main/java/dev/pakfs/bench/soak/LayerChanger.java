package dev.pakfs.bench.soak;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Random;

/** Adds and removes layers at random. Now and then it mounts the victim, and damages it in the next of four ways. */
final class LayerChanger {
    private static final int DAMAGE_EVERY = 4;
    private static final int VICTIM_MILLIS = 300;

    private final SoakMount mount;
    private final SoakLayers layers;
    private final LayerHistory history;
    private final SoakFindings findings;
    private final Random random = new Random(1);
    private int steps;
    private int changes;

    private enum Damage {
        TRUNCATE,
        OVERWRITE,
        REPLACE,
        OVERWRITE_AND_DELETE
    }

    LayerChanger(SoakMount mount, SoakLayers layers, LayerHistory history, SoakFindings findings) {
        this.mount = mount;
        this.layers = layers;
        this.history = history;
        this.findings = findings;
    }

    int count() {
        return changes;
    }

    int damaged() {
        return findings.damage.get() / 2;
    }

    void step() throws IOException, InterruptedException {
        if (steps++ % DAMAGE_EVERY != 0) {
            toggle(random.nextInt(SoakLayers.BASES, SoakLayers.VICTIM));
            return;
        }
        toggle(SoakLayers.VICTIM);
        Thread.sleep(random.nextInt(VICTIM_MILLIS));
        Damage damage = Damage.values()[damaged() % Damage.values().length];
        findings.damage.incrementAndGet();
        inflict(damage, layers.source(SoakLayers.VICTIM));
        Thread.sleep(VICTIM_MILLIS);
        toggle(SoakLayers.VICTIM);
        findings.damage.incrementAndGet();
        layers.write(SoakLayers.VICTIM);
    }

    void removeAll() throws IOException, InterruptedException {
        for (int layer = SoakLayers.BASES; layer < SoakLayers.VICTIM; layer++) {
            if ((history.mounted() >> layer & 1) == 1) {
                toggle(layer);
            }
        }
    }

    private void toggle(int layer) throws IOException, InterruptedException {
        int next = history.mounted() ^ 1 << layer;
        history.begin(next);
        mount.layer((next >> layer & 1) == 1 ? "add" : "remove", layers.source(layer));
        history.end();
        changes++;
    }

    private void inflict(Damage damage, Path victim) throws IOException {
        byte[] noise = new byte[(int) Files.size(victim)];
        random.nextBytes(noise);
        switch (damage) {
            case TRUNCATE -> {
                try (var file = new RandomAccessFile(victim.toFile(), "rw")) {
                    file.setLength(noise.length / 3);
                }
            }
            case OVERWRITE -> Files.write(victim, noise, StandardOpenOption.WRITE);
            case REPLACE ->
                Files.move(Files.write(victim.resolveSibling("noise"), noise), victim, StandardCopyOption.ATOMIC_MOVE);
            case OVERWRITE_AND_DELETE -> Files.delete(Files.write(victim, noise, StandardOpenOption.WRITE));
        }
    }
}
