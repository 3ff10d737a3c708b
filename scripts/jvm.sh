# shellcheck shell=sh
# How Hustings starts a JVM. The launchers of the checkout and of the distribution both read this file, having set:
#   class_path  the jars
#   archives    a folder for class-data archives, or nothing to go without one

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
heap=-XX:MaxRAMPercentage=70

fail() {
  echo "hustings: $1" >&2
  exit 70
}

command -v "$java" >/dev/null || fail "cannot find $java; put JDK 17 or later on the PATH, or name it in JAVA_HOME"

# An archive fits only the JVM and the jars that it was made from, so it is named after them. The file called java
# may be a shim that outlasts its JDKs, so it is also asked for its version, which it gives without starting a JVM.
name_archive() {
  # shellcheck disable=SC2086,SC2012 # The class path is split at its colons, and the listing is only summed.
  sum=$(set -f; IFS=:; {
    LC_ALL=C TZ=UTC ls -lnL "$(command -v "$java")" $class_path
    unset JDK_JAVA_OPTIONS; "$java" -fullversion </dev/null || true
  } 2>&1 | cksum)
  archive=$archives/${sum%% *}.jsa
}

# A static archive, because a dynamic one cannot hold picocli's classes, whose format is too old.
# Usage: make_archive [nice]
make_archive() (
  # These are meant for the user's command. An agent among them could take its port, or wait for a debugger for ever.
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  stage=$archive.stage
  mkdir -p "$archives" || exit
  find "$archives" -name '*.stage' -prune -mmin +10 -exec rm -rf {} + -o -name '*.jsa' -mtime +30 -exec rm -f {} +
  # The stage is also the lock. A failure leaves it behind, which puts off the next attempt.
  mkdir "$stage" &&
    "$@" "$java" -XX:TieredStopAtLevel=1 "-XX:DumpLoadedClassList=$stage/classes" -cp "$class_path" \
      dev.hustings.cli.Rehearsal "$stage" &&
    "$@" "$java" "$heap" -Xshare:dump "-XX:SharedClassListFile=$stage/classes" "-XX:SharedArchiveFile=$stage/new.jsa" \
      -cp "$class_path" &&
    mv -f "$stage/new.jsa" "$archive" && rm -rf "$stage"
) </dev/null >/dev/null 2>&1

# Usage: start_jvm CLASS [ARGUMENT...]
start_jvm() {
  set -f
  # shellcheck disable=SC2086 # JAVA_OPTS is a list of words.
  set -- "$heap" "-Dhustings.command=${HUSTINGS_COMMAND:-hustings}" ${JAVA_OPTS:-} -cp "$class_path" "$@"
  # Pekko uses sun.misc.Unsafe, which JDK 24 and later would warn of on every run.
  set -- -Dsun.misc.unsafe.memory.access=allow "$@"
  case "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" in
    *-XX:+Use*GC*) ;;
    *) set -- -XX:+UseParallelGC "$@" ;;
  esac
  if grep -qsF "[madvise]" /sys/kernel/mm/transparent_hugepage/enabled; then
    set -- -XX:+UseTransparentHugePages "$@"
  fi
  if [ -n "${HUSTINGS_LOG:-}" ]; then set -- "-Dorg.slf4j.simpleLogger.defaultLogLevel=$HUSTINGS_LOG" "$@"; fi
  if [ -t 2 ]; then set -- "-Dhustings.columns=$(stty size <&2 | awk '{ print $2 ? $2 : 80 }')" "$@"; fi
  if [ -n "$archives" ] && [ "${HUSTINGS_ARCHIVE:-}" != off ]; then
    name_archive
    if [ ! -f "$archive" ]; then
      if [ "${HUSTINGS_ARCHIVE:-}" = wait ]; then make_archive || true; else (make_archive nice &) </dev/null >/dev/null 2>&1; fi
    fi
    # The JVM would complain of an archive that does not fit on standard output, among the results.
    if [ -f "$archive" ]; then set -- "-XX:SharedArchiveFile=$archive" -Xlog:disable "$@"; fi
  fi
  exec "$java" "$@"
}
