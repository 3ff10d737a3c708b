package dev.hustings.actors;

import com.typesafe.config.Config;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.ThreadFactory;
import org.apache.pekko.dispatch.DispatcherPrerequisites;
import org.apache.pekko.dispatch.ExecutorServiceConfigurator;
import org.apache.pekko.dispatch.ExecutorServiceFactory;
import org.jspecify.annotations.Nullable;

/**
 * Internal: the executor of {@code hustings.dispatcher}, which Pekko makes from its name in the configuration. It is a
 * work-stealing pool in which the actors that one wakes run next, on the same thread. A token that passes from processor
 * to processor then stays on one core, and an answer finds the one who asked still in the cache.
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
        private final ThreadLocal<Runner> runners = ThreadLocal.withInitial(Runner::new);

        Pool(int threads, ForkJoinWorkerThreadFactory factory) {
            super(threads, factory, null, true);
        }

        @Override
        public void execute(Runnable actor) {
            Runner runner = ForkJoinTask.getPool() == this ? runners.get() : null;
            // An actor that schedules itself has used up its share of the thread.
            if (runner == null || runner.running == null || runner.running == actor) {
                execute(new Relay(actor));
            } else {
                runner.woken.push(actor);
            }
        }

        /** One actor, and then, depth first, those that it wakes. */
        private final class Relay extends RecursiveAction {
            private final Runnable first;

            Relay(Runnable first) {
                this.first = first;
            }

            @Override
            protected void compute() {
                runners.get().relay(first);
                // A worker prefers its own queue for ever, which would starve what timers and other dispatchers submit.
                ForkJoinTask<?> submitted = pollSubmission();
                if (submitted != null) {
                    submitted.fork();
                }
            }
        }

        /** One thread's actors that wait outside the pool's queues. */
        private final class Runner {
            private final Deque<Runnable> woken = new ArrayDeque<>();
            private final Deque<Runnable> waiting = new ArrayDeque<>();
            private @Nullable Runnable running;

            void relay(Runnable first) {
                waiting.push(first);
                for (int leg = 0; leg < LONGEST_RELAY && !waiting.isEmpty(); leg++) {
                    run(waiting.pop());
                    while (!woken.isEmpty()) {
                        waiting.push(woken.pop());
                    }
                    // The oldest is left where an idle thread can take it.
                    if (waiting.size() > 1 && ForkJoinTask.getQueuedTaskCount() == 0) {
                        execute(new Relay(waiting.removeLast()));
                    }
                }
                while (!waiting.isEmpty()) {
                    execute(new Relay(waiting.pop()));
                }
            }

            private void run(Runnable actor) {
                running = actor;
                try {
                    actor.run();
                } catch (Throwable fatal) {
                    Thread thread = Thread.currentThread();
                    thread.getUncaughtExceptionHandler().uncaughtException(thread, fatal);
                } finally {
                    running = null;
                }
            }
        }
    }
}
