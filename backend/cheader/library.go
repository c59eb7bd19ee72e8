package cheader

import (
	"regexp"
	"slices"
	"strings"
)

// A function that takes a name of the C library replaces it for the whole program: for
// the runtime, the collector and the code that compilers generate too.
const (
	// mathNames also come with the suffixes f and l.
	mathNames = `
	acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2 expm1 fabs fdim floor
	fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log log10 log1p log2 logb lrint lround modf nan
	nearbyint nextafter pow remainder remquo rint round scalbn sin sincos sinh sqrt tan tanh tgamma trunc`

	// standardNames are other functions of ISO C.
	standardNames = `
	abort abs aligned_alloc atexit atof atoi atol atoll bsearch calloc div exit free getenv labs ldiv llabs lldiv
	malloc qsort quick_exit rand realloc srand strtod strtof strtol strtold strtoll strtoul strtoull system
	memchr memcmp memcpy memmove memset strcat strchr strcmp strcoll strcpy strcspn strdup strerror strlen strncat
	strncmp strncpy strndup strpbrk strrchr strspn strstr strtok
	clearerr fclose feof ferror fflush fgetc fgets fopen fprintf fputc fputs fread freopen fscanf fseek ftell fwrite
	getc getchar perror printf putc putchar puts remove rename rewind scanf setbuf setvbuf snprintf sprintf sscanf
	tmpfile ungetc vfprintf vprintf vsnprintf vsprintf
	isalnum isalpha isblank iscntrl isdigit isgraph isinf islower isnan isprint ispunct isspace isupper isxdigit
	tolower toupper clock difftime gmtime localtime mktime strftime time longjmp raise setjmp setlocale signal`

	// systemNames are what the runtime families and the collector call besides.
	systemNames = `
	access bcmp clock_gettime clock_nanosleep close dl_iterate_phdr dlopen dlsym environ fcntl flockfile fstat
	ftrylockfile funlockfile fwrite_unlocked getcontext getpagesize getpid getrlimit ioctl isatty lseek madvise
	makecontext mallopt memmem mmap mprotect munmap nanosleep newlocale open poll posix_memalign read
	sched_getaffinity sched_yield select setcontext setitimer sigaction sigaddset sigaltstack sigdelset sigemptyset
	sigfillset sigsuspend stat strcasecmp strncasecmp syscall sysconf tcgetattr tcsetattr uname unlink usleep write`
)

var libraryPrefix = regexp.MustCompile(`^(pthread|sem|GC)_`)

// libraryNames returns a test of whether the libraries that a program links have a function of some name.
func libraryNames() func(name string) bool {
	names := strings.Fields(standardNames + systemNames)
	for name := range strings.FieldsSeq(mathNames) {
		names = append(names, name, name+"f", name+"l")
	}
	return func(name string) bool { return slices.Contains(names, name) || libraryPrefix.MatchString(name) }
}
