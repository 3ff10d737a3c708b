/* Chang-Roberts on a descending ring of N, with the declaration lap. Each handler is one atomic step, and a sleeper
   wakes and handles its first message in one step, so the states are those of the Hustings checker. */
#define DECLARE 128

chan link[N] = [N + 1] of { byte };
byte leader;
byte informed;

inline wake() {
  if
  :: !awake -> awake = true; link[(_pid + 1) % N] ! N - _pid
  :: else
  fi
}

inline finish(id) {
  assert(leader == 0 || leader == id);
  leader = id; informed++; done = true;
  link[(_pid + 1) % N] ! DECLARE + id
}

active [N] proctype processor() {
  bool awake, done;
  byte v;
end:
  do
  :: d_step { !awake -> wake() }
  :: d_step {
       link[_pid] ? v;
       wake();
       if
       :: done -> assert(informed == N || v < DECLARE)
       :: !done && v > DECLARE -> finish(v - DECLARE)
       :: !done && v == N - _pid -> finish(v)
       :: !done && v < DECLARE && v > N - _pid -> link[(_pid + 1) % N] ! v
       :: else
       fi;
       v = 0
     }
  od
}
