#ifndef BASE_POSIX_EXHAUSTION_H_
#define BASE_POSIX_EXHAUSTION_H_

namespace twinzero {

// The standard library throws when the system refuses a thread or memory, which can happen on any
// thread and inside any library. After this call, such an exception ends the process with a message
// that names the remedy and with status 1, instead of an abort. Nothing is saved first, as after a
// kill, which every stored format survives. Call it once, at the start of main.
void ExitClearlyOnExhaustion();

}  // namespace twinzero

#endif  // BASE_POSIX_EXHAUSTION_H_
