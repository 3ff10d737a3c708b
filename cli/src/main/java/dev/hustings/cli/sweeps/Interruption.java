package dev.hustings.cli.sweeps;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds the JVM open after Ctrl-C or SIGTERM, so that a command can stop and write what it has. */
final class Interruption implements AutoCloseable {
    private static final long GRACE_SECONDS = 30;

    private final CountDownLatch written = new CountDownLatch(1);
    private final Thread hook = new Thread(this::awaitCommand, "hustings-interruption");
    private volatile boolean signalled;

    Interruption() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    boolean hasCome() {
        return signalled;
    }

    /** Call it once the output is flushed, since the JVM may end at once. */
    @Override
    public void close() {
        written.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyEnding) {
            signalled = true;
        }
    }

    private void awaitCommand() {
        signalled = true;
        try {
            written.await(GRACE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
