package dev.hustings.actors;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.hustings.engine.Heap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.slf4j.LoggerFactory;

/** Runs one behaviour in a local actor system that is made for it, for callers who have none. */
public final class OwnSystem {
    /**
     * Whatever the application's own configuration says, this system opens no port and never ends the JVM. Extensions,
     * such as serialization, start only if an actor asks for them.
     */
    private static final String LOCAL_AND_QUIET = """
            pekko.actor.provider = local
            pekko.extensions = []
            pekko.library-extensions = []
            pekko.actor.typed.extensions = []
            pekko.actor.typed.library-extensions = []
            pekko.daemonic = on
            pekko.loglevel = WARNING
            pekko.log-dead-letters = off
            pekko.jvm-exit-on-fatal-error = off
            pekko.jvm-shutdown-hooks = off
            pekko.coordinated-shutdown.exit-jvm = off
            pekko.coordinated-shutdown.run-by-actor-system-terminate = off
            pekko.coordinated-shutdown.run-by-jvm-shutdown-hook = off
            """;

    private OwnSystem() {}

    /** Starts the behaviour, giving it a place for its result, and waits for that result. The system then winds down. */
    public static <T> T await(Function<Consumer<T>, Behavior<?>> guardian) {
        // Pekko first logs from several threads at once, and SLF4J complains if it is still starting up then.
        LoggerFactory.getLogger(OwnSystem.class).debug("Starting an actor system");
        var result = new CompletableFuture<T>();
        Config config = ConfigFactory.parseString(LOCAL_AND_QUIET).withFallback(ConfigFactory.load());
        ActorSystem<?> system = ActorSystem.create(guardian.apply(result::complete), "hustings", config);
        try {
            awaitWhileThereIsRoom(
                    CompletableFuture.anyOf(result, system.getWhenTerminated().toCompletableFuture()));
            if (!result.isDone() && Heap.wasFullerThan(0.9)) {
                throw new OutOfMemoryError("the actor system stopped with the heap full");
            }
            if (!result.isDone()) {
                throw new IllegalStateException("the actor system stopped before the run ended; its log says why");
            }
            return result.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for the run", e);
        } catch (ExecutionException e) {
            throw new IllegalStateException("the actor system failed", e);
        } finally {
            system.terminate();
        }
    }

    // Out of memory, Pekko cannot even finish shutting down, so the caller's thread keeps watch.
    private static void awaitWhileThereIsRoom(CompletableFuture<?> end)
            throws InterruptedException, ExecutionException {
        var ended = new CountDownLatch(1);
        var unused = end.whenComplete((value, failure) -> ended.countDown());
        while (!ended.await(100, TimeUnit.MILLISECONDS)) {
            if (Heap.isFullerThan(0.97)) {
                throw new OutOfMemoryError("the run does not fit the heap");
            }
        }
        end.get();
    }
}
