void wait_a_while(T *out, int n)
{
    for (volatile int i = 0; i < 1000 * n / SHARE; ++i) {
    }
    *out = n + WAY;
}
