// SPDX-License-Identifier: MIT
/*
 * Two parts of a Pi that the guest lacks: the files that name its model, and I2C bus 1 with one
 * device on it. Each write to that device goes out of QEMU's debug port, behind a header of the
 * nanoseconds since the kernel started (8 bytes) and its length (2 bytes).
 */
#include <linux/i2c.h>
#include <linux/io.h>
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>

#define DEBUG_PORT 0xe9
#define PANEL 0x3c

/* Writing N to /sys/module/board/parameters/plugged pulls a wire of the panel. */
static bool plugged = true;
module_param(plugged, bool, 0644);

static int transfer(struct i2c_adapter *bus, struct i2c_msg *messages, int count)
{
	struct i2c_msg *message;

	for (message = messages; message < messages + count; message++) {
		u64 now = ktime_get_ns();

		if (!plugged || message->addr != PANEL)
			return -EREMOTEIO;
		if (message->flags & I2C_M_RD) {
			memset(message->buf, 0, message->len);
			continue;
		}
		outsb(DEBUG_PORT, &now, sizeof(now));
		outsb(DEBUG_PORT, &message->len, sizeof(message->len));
		outsb(DEBUG_PORT, message->buf, message->len);
	}
	return count;
}

static u32 abilities(struct i2c_adapter *bus)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = { .master_xfer = transfer, .functionality = abilities };
static struct i2c_adapter bus = { .owner = THIS_MODULE, .name = "panel", .algo = &algorithm, .nr = 1 };

static int show_model(struct seq_file *file, void *unused)
{
	static const char model[] = "Raspberry Pi 5 Model B Rev 1.0";

	return seq_write(file, model, sizeof(model));
}

static int show_revision(struct seq_file *file, void *unused)
{
	__be32 revision = cpu_to_be32(0xc04170);

	return seq_write(file, &revision, sizeof(revision));
}

static int __init start(void)
{
	struct proc_dir_entry *tree = proc_mkdir("device-tree", NULL);

	proc_create_single("model", 0444, tree, show_model);
	proc_create_single("linux,revision", 0444, proc_mkdir("system", tree), show_revision);
	return i2c_add_numbered_adapter(&bus);
}
module_init(start);
MODULE_LICENSE("Dual MIT/GPL");
