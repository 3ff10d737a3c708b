package dev.hustings.actors;

import com.typesafe.config.Config;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.ThreadFactory;
import org.apache.pekko.dispatch.DispatcherPrerequisites;
import org.apache.pekko.dispatch.ExecutorServiceConfigurator;
import org.apache.pekko.dispatch.ExecutorServiceFactory;
import org.jspecify.annotations.Nullable;

/**
 * The executor of {@code hustings.dispatcher}: a work-stealing pool in which the first actor that another wakes runs next, on
 * the same thread. A token that passes from processor to processor then stays on one core, where a plain pool would
 * wake another thread for every hop. Pekko makes it from its name in the configuration.
 */
public final class RelayExecutor extends ExecutorServiceConfigurator {
    private final int threads;

    public RelayExecutor(Config config, DispatcherPrerequisites prerequisites) {
        super(config, prerequisites);
        int configured = config.getInt("threads");
        this.threads =
                configured > 0 ? configured : Math.max(2, Runtime.getRuntime().availableProcessors());
    }

    @Override
    public ExecutorServiceFactory createExecutorServiceFactory(String id, ThreadFactory factory) {
        return () -> new Pool(threads, (ForkJoinPool.ForkJoinWorkerThreadFactory) factory);
    }

    private static final class Pool extends ForkJoinPool {
        /** After this many actors in a row, the thread lets those that wait have their turn. */
        private static final int LONGEST_RELAY = 1024;

        @SuppressWarnings("ThreadLocalUsage") // It dies with the pool's own threads.
        private final ThreadLocal<@Nullable Relay> current = new ThreadLocal<>();

        Pool(int threads, ForkJoinWorkerThreadFactory factory) {
            super(threads, factory, null, true);
        }

        @Override
        public void execute(Runnable actor) {
            Relay relay = current.get();
            // An actor that schedules itself has used up its share of the thread.
            if (relay == null || relay.next != null || relay.running == actor) {
                execute(new Relay(actor));
            } else {
                relay.next = actor;
            }
        }

        /** One actor, and then each that the one before it woke first. */
        private final class Relay extends RecursiveAction {
            private @Nullable Runnable running;
            private @Nullable Runnable next;

            Relay(Runnable first) {
                next = first;
            }

            @Override
            protected void compute() {
                current.set(this);
                try {
                    for (int leg = 0; leg < LONGEST_RELAY && next != null; leg++) {
                        running = next;
                        next = null;
                        running.run();
                    }
                } catch (Throwable fatal) {
                    Thread thread = Thread.currentThread();
                    thread.getUncaughtExceptionHandler().uncaughtException(thread, fatal);
                } finally {
                    current.set(null);
                    running = null;
                }
                letOthersIn();
            }

            // A worker prefers its own queue for ever, which would starve what timers and other dispatchers submit.
            private void letOthersIn() {
                ForkJoinTask<?> submitted = pollSubmission();
                if (submitted != null) {
                    submitted.fork();
                }
                if (next != null) {
                    execute(new Relay(next));
                }
            }
        }
    }
}
