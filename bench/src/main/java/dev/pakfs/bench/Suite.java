package dev.pakfs.bench;

/** One name that {@code scripts/bench} takes. */
record Suite(String name, String summary, Body body) {
    interface Body {
        void run() throws Exception;
    }
}
