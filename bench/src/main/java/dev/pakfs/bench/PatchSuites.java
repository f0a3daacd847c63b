package dev.pakfs.bench;

import java.util.List;

record PatchSuites(Workspace workspace, Settings settings) {
    List<Suite> all() {
        return List.of();
    }
}
